#include "analysis/words/remark_text.h"

#include "profile/rts.h"

char *remark_fact(RemarkCode code, Remark remark, const Notation *notation)
{
    static const Notation DURATIONS = {.durations = true};
    if (remark_is_of_time(code)) {
        notation = &DURATIONS;
    }
    const Shown size = show_value(notation, (double)remark.size);
    const Shown beside = show_value(notation, (double)remark.beside);
    switch (code) {
    case REMARK_CENSUS_MISSES_HEAP:
        return g_strdup_printf("the census counts only %s of the %s of live data", size.text,
                               beside.text);
    case REMARK_NO_WORK:
        return g_strdup(
            "the program did next to no work between its censuses, so a leak could not show");
    case REMARK_OUTSIDE_HEAP:
        return g_strdup_printf(
            "resident memory rises to %s while GHC's heap %s%s, so the growth is outside that heap",
            size.text, remark.beside > 0 ? "stays within " : "does not account for it",
            remark.beside > 0 ? beside.text : "");
    case REMARK_HEAP_SIZE_GROWS:
        return g_strdup_printf("the heap size climbs by %s while live data stays within %s, so the "
                               "runtime holds more and more memory that is not in use",
                               size.text, beside.text);
    case REMARK_CENSUS_EXCEEDS_HEAP:
        return g_strdup_printf(
            "a census counts %s in a heap of %s, so these censuses cannot be trusted", size.text,
            beside.text);
    case REMARK_GC_WAITS:
        return g_strdup_printf("threads stood still for up to %s, and %s in all, while they waited "
                               "for a collection to start",
                               beside.text, size.text);
    case REMARK_IDLE_GC:
        return g_strdup_printf(
            "%s ran only because the program was idle, and took %s",
            show_counted(remark.size, "major collection", "major collections").text, beside.text);
    default:
        return g_strdup_printf(
            "%s of byte arrays are held, up to a 4 KiB block for each ByteString", size.text);
    }
}

static const char *what_a_census_misses(const Origin *origin)
{
    if (!rts_census_counts_stacks(origin)) {
        return "; this kind of profile leaves out threads and their stacks, and may leave out "
               "pinned objects";
    }
    return "; a census counts only one small pinned object, such as a ByteString, in each block, "
           "so "
           "the rest is such objects or the holes between them; a log cannot tell which, but "
           "hp2chart --pid PID can";
}

static const char *sequel_of(RemarkCode code, const Origin *origin)
{
    switch (code) {
    case REMARK_CENSUS_MISSES_HEAP:
        return what_a_census_misses(origin);
    case REMARK_NO_WORK:
        return "; give it input or, if it is a server, send it requests";
    case REMARK_OUTSIDE_HEAP:
        return ": look for malloc, a C library or a foreign pointer that is never freed";
    case REMARK_HEAP_SIZE_GROWS:
        return "; see --chart memory";
    case REMARK_CENSUS_EXCEEDS_HEAP:
        return "; under --nonmoving-gc a census counts large and pinned objects many times over; "
               "profile with +RTS --copying-gc, or look at the running program with hp2chart --pid "
               "PID";
    case REMARK_GC_WAITS:
        return "; a collection waits for every thread to stop, so look for a loop that does not "
               "allocate (build it with -fno-omit-yields), a long unsafe foreign call (import it "
               "as "
               "safe), or more capabilities than free cores (lower +RTS -N)";
    case REMARK_IDLE_GC:
        return "; +RTS -Iw60 allows one such collection a minute, and +RTS -I0 none, though "
               "finalizers then run later and a deadlock can go unnoticed";
    default:
        return "; unless the strings are that long, this is fragmentation, or slices that keep "
               "their buffers; keep short strings as ShortByteString";
    }
}

char *remark_in_full(RemarkCode code, Remark remark, const Origin *origin, const Notation *notation)
{
    if (!remark.made) {
        return NULL;
    }
    g_autofree char *fact = remark_fact(code, remark, notation);
    return g_strconcat(fact, sequel_of(code, origin), NULL);
}
