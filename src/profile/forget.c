#include "profile/forget.h"

#include <math.h>

/* Returns the sum of the values that are dropped. With `lasting`, a value is a length of time. */
static uint64_t trim_trace(Trace *trace, Nanos until, bool lasting)
{
    Trace kept = {0};
    uint64_t sum = 0;
    for (TraceCursor cursor = trace_start(trace); trace_next(&cursor);) {
        if (cursor.reading.time + (lasting ? cursor.reading.value : 0) > until) {
            trace_add(&kept, cursor.reading.time, cursor.reading.value);
        } else {
            sum += cursor.reading.value;
        }
    }
    trace_clear(trace);
    *trace = kept;
    return sum;
}

static void trim_markers(Profile *profile, Nanos until)
{
    GStringChunk *old = profile->marker_text;
    profile->marker_text = g_string_chunk_new(1024);
    guint kept = 0;
    for (guint i = 0; i < profile->markers->len; i++) {
        Marker marker = g_array_index(profile->markers, Marker, i);
        if (marker.time > until) {
            marker.label = text_keep(profile->marker_text, marker.label);
            g_array_index(profile->markers, Marker, kept++) = marker;
        }
    }
    g_array_set_size(profile->markers, kept);
    g_string_chunk_free(old);
}

static Nanos removed_by(const Profile *profile, ClockKind kind, Nanos time)
{
    g_autoptr(Clock) clock = clock_new(profile, kind);
    return time - MIN(time, (Nanos)llround(clock_reading(clock, time) * NANOS_PER_SECOND));
}

/* Counts the censuses to drop. The runtime writes GC events later than censuses, so in a growing
 * log a census is kept until the events of its collection have come. */
static size_t count_old_rows(const Profile *profile, bool growing, ClockKind kind, double seconds)
{
    const size_t count = samples_row_count(profile->censuses);
    const Row *rows = samples_rows(profile->censuses);
    g_autoptr(Clock) clock = clock_new(profile, kind == CLOCK_ALLOCATION ? CLOCK_PROGRAM : kind);
    const double start = clock_reading(clock, rows[count - 1].time) - seconds;
    const bool awaits_collections = growing && profile->collections.count > 0;
    size_t old = 0;
    while (old + 2 < count && clock_reading(clock, rows[old + 1].time) < start &&
           (!awaits_collections || rows[old + 1].time < profile->collections.last.time)) {
        old++;
    }
    return old;
}

void profile_forget(Profile *profile, const Profile *finished, ClockKind kind, double seconds)
{
    const bool timed = samples_row_count(finished->censuses) > 0 && !finished->census_times_false &&
                       !finished->censuses_reordered;
    if (!timed) {
        return;
    }
    const size_t old = count_old_rows(finished, profile != finished, kind, seconds);
    if (old == 0) {
        return;
    }
    const Nanos until = samples_rows(finished->censuses)[old - 1].written;
    Forgotten forgotten = {until, removed_by(finished, CLOCK_PROGRAM, until),
                           removed_by(finished, CLOCK_MUTATOR, until),
                           .censuses = finished->forgotten.censuses + old};
    Samples *tail = samples_tail(finished->censuses, old, profile->censuses);
    samples_free(profile->censuses);
    profile->censuses = tail;
    if (profile == finished) {
        samples_finish(tail);
    }
    forgotten.allocated =
        profile->forgotten.allocated + trim_trace(&profile->allocations, until, false);
    profile->forgotten = forgotten;
    trim_trace(&profile->collections, until, true);
    trim_trace(&profile->gc_done, until, false);
    trim_trace(&profile->copied, until, false);
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        trim_trace(&profile->gauges[gauge], until, false);
    }
    trim_markers(profile, until);
}
