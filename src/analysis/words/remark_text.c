#include "analysis/words/remark_text.h"

char *remark_fact(const Remark *remarks, const Notation *notation, RemarkCode code)
{
    const Remark *remark = &remarks[code];
    const Shown size = show_value(notation, (double)remark->size);
    const Shown beside = show_value(notation, (double)remark->beside);
    switch (code) {
    case REMARK_CENSUS_MISSES_HEAP:
        return g_strdup_printf("the census sees only %s of the %s that is live", size.text,
                               beside.text);
    case REMARK_NO_WORK:
        return g_strdup(
            "the program did next to no work between its censuses, so a leak could not show");
    case REMARK_OUTSIDE_HEAP:
        return g_strdup_printf(
            "resident memory rises to %s while GHC's heap %s%s, so it grows outside that heap",
            size.text, remark->beside > 0 ? "stays within " : "does not account for it",
            remark->beside > 0 ? beside.text : "");
    case REMARK_HEAP_SIZE_GROWS:
        return g_strdup_printf("the heap size climbs by %s while live data stays within %s, so the "
                               "runtime holds ever more that is not in use",
                               size.text, beside.text);
    default:
        return remark->beside > 0
                   ? g_strdup_printf("%s of blocks are held for %s of objects", size.text,
                                     beside.text)
                   : g_strdup_printf(
                         "%s of byte arrays are held, up to a 4 KiB block for each ByteString",
                         size.text);
    }
}

static const char *sequel_of(const Remark *remarks, RemarkCode code)
{
    switch (code) {
    case REMARK_CENSUS_MISSES_HEAP:
        return remarks[REMARK_FRAGMENTED].made
                   ? "; it leaves out the unused parts of blocks"
                   : "; this kind of profile leaves out threads and their stacks, and may leave "
                     "out pinned objects";
    case REMARK_NO_WORK:
        return "; give it input, or send a server requests";
    case REMARK_OUTSIDE_HEAP:
        return ": look for malloc, a C library or a foreign pointer that is never freed";
    case REMARK_HEAP_SIZE_GROWS:
        return "; see --chart memory";
    default:
        return remarks[code].beside > 0
                   ? ", which is likely fragmentation: one small pinned object, such as a "
                     "ByteString, keeps a whole 4 KiB block; keep short strings as ShortByteString"
                   : "; unless the strings are that long, this is fragmentation, or slices that "
                     "keep their buffers; keep short strings as ShortByteString";
    }
}

char *remark_in_full(const Remark *remarks, const Notation *notation, RemarkCode code)
{
    if (!remarks[code].made) {
        return NULL;
    }
    g_autofree char *fact = remark_fact(remarks, notation, code);
    return g_strconcat(fact, sequel_of(remarks, code), NULL);
}
