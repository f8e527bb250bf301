#include "analysis/words/remark_text.h"

char *remark_text(const Answer *answer, RemarkCode code)
{
    const Remark *remark = &answer->remarks[code];
    const Shown size = show_value(&answer->notation, (double)remark->size);
    const Shown beside = show_value(&answer->notation, (double)remark->beside);
    if (!remark->made) {
        return NULL;
    }
    if (code == REMARK_CENSUS_MISSES_HEAP) {
        return g_strdup_printf("the census sees only %s of the %s that is live; %s", size.text,
                               beside.text,
                               answer->remarks[REMARK_FRAGMENTED].made
                                   ? "it leaves out the unused parts of blocks"
                                   : "this kind of profile leaves out threads and their stacks, "
                                     "and may leave out pinned objects");
    }
    if (code == REMARK_NO_WORK) {
        return g_strdup("the program did next to no work between its censuses, so a leak could "
                        "not show; give it input, or send a server requests");
    }
    if (code == REMARK_OUTSIDE_HEAP) {
        return g_strdup_printf(
            "resident memory rises to %s while GHC's heap %s%s, so it grows outside that heap: "
            "look for malloc, a C library or a foreign pointer that is never freed",
            size.text, remark->beside > 0 ? "stays within " : "does not account for it",
            remark->beside > 0 ? beside.text : "");
    }
    if (code == REMARK_HEAP_SIZE_GROWS) {
        return g_strdup_printf("the heap size climbs by %s while live data stays within %s, so the "
                               "runtime holds ever more that is not in use; see --chart memory",
                               size.text, beside.text);
    }
    return remark->beside > 0
               ? g_strdup_printf("%s of blocks are held for %s of objects, which is likely "
                                 "fragmentation: one small pinned object, such as a ByteString, "
                                 "keeps a whole 4 KiB block; keep short strings as ShortByteString",
                                 size.text, beside.text)
               : g_strdup_printf(
                     "%s of byte arrays are held, up to a 4 KiB block for each ByteString; unless "
                     "the strings are that long, this is fragmentation, or slices that keep their "
                     "buffers; keep short strings as ShortByteString",
                     size.text);
}
