#include "analysis/kinds.h"

#include "base/limits.h"

#include <math.h>

const GaugeNames GAUGE_NAMES[GAUGE_COUNT] = {
    [GAUGE_LIVE] = {"live", "live bytes", "reachable at the last major GC"},
    [GAUGE_BLOCKS] = {"blocks", "blocks in use", "live data, garbage and the nursery"},
    [GAUGE_HEAP] = {"heap", "heap size", "held from the operating system"},
};

/* The readings of one collection are logged microseconds apart, and make one instant. */
static const Nanos SAME_COLLECTION = 500 * UINT64_C(1000);

typedef struct {
    Nanos time;
    uint64_t values[GAUGE_COUNT];
} Instant;

/* Where a gauge has no new reading, it keeps its last. */
static GArray *merge_gauges(const Profile *profile)
{
    GArray *readings[GAUGE_COUNT];
    guint next[GAUGE_COUNT] = {0};
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        readings[gauge] = trace_sorted(&profile->gauges[gauge]);
        const Reading sentinel = {UINT64_MAX, 0};
        g_array_append_val(readings[gauge], sentinel);
    }
    GArray *instants = g_array_new(FALSE, FALSE, sizeof(Instant));
    for (Instant instant = {0};; g_array_append_val(instants, instant)) {
        instant.time = UINT64_MAX;
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            instant.time =
                MIN(instant.time, g_array_index(readings[gauge], Reading, next[gauge]).time);
        }
        if (instant.time == UINT64_MAX) {
            break;
        }
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            const Reading *reading = &g_array_index(readings[gauge], Reading, next[gauge]);
            if (reading->time - instant.time <= SAME_COLLECTION) {
                instant.values[gauge] = reading->value;
                next[gauge]++;
            }
        }
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
        g_array_unref(readings[gauge]);
    }
    return instants;
}

static void fill_lines(const Timeline *timeline, View *view, const Instant *instants)
{
    for (size_t i = 0; i < view->count; i++) {
        view->times[i] = clock_seconds(timeline->clock, instants[i].time);
        for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++) {
            view->totals[i] = MAX(view->totals[i], instants[i].values[gauge]);
        }
    }
    g_autofree double *weights = view_weights(view);
    view_measure_totals(view, weights);
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (timeline->profile->gauges[gauge].count == 0) {
            continue;
        }
        uint64_t *values = g_new(uint64_t, view->count);
        for (size_t i = 0; i < view->count; i++) {
            values[i] = instants[i].values[gauge];
        }
        const GaugeNames *names = &GAUGE_NAMES[gauge];
        view_add_band(view, view_plain_name(names->key, names->label, names->meaning), values,
                      weights);
    }
    view->band_count = view->bands->len;
}

static void total_row(void *context, size_t row, const Entry *entries, size_t count)
{
    Reading *reading = &g_array_index((GArray *)context, Reading, row);
    for (size_t i = 0; i < count; i++) {
        reading->value += entries[i].value;
    }
}

static void add_profiled_total(const Timeline *timeline, View *view)
{
    const Samples *censuses = timeline->profile->censuses;
    if (samples_entry_count(censuses) == 0 || timeline->profile->census_times_false) {
        return;
    }
    const guint count = (guint)samples_row_count(censuses);
    g_autoptr(GArray) totals = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Reading)), count);
    for (guint i = 0; i < count; i++) {
        g_array_index(totals, Reading, i).time = samples_rows(censuses)[i].time;
    }
    samples_visit(censuses, 0, count, total_row, totals);
    timeline_add_overlay(timeline, view, "profiled", "profiled total", totals);
}

static double elapsed(const Profile *profile, ClockKind kind, Nanos from, Nanos to)
{
    g_autoptr(Clock) clock = clock_new(profile, kind);
    return clock_seconds(clock, to) - clock_seconds(clock, from);
}

/* As +RTS -s does, a -prof build counts censuses apart from GC, and any other as part of it. */
static MemoryFacts measure_run(const Timeline *timeline)
{
    const Profile *profile = timeline->profile;
    const Nanos to = MIN(clock_wall_time(timeline->clock, timeline->to), profile->end);
    const Nanos from =
        timeline->from > 0 ? MIN(to, clock_wall_time(timeline->clock, timeline->from)) : 0;
    MemoryFacts facts = {.wall_seconds = (double)(to - from) / NANOS_PER_SECOND};
    if (profile->origin.profiling_build) {
        facts.census_seconds =
            fmax(0, facts.wall_seconds - elapsed(profile, CLOCK_PROGRAM, from, to));
    }
    facts.gc_seconds = fmax(0, facts.wall_seconds - facts.census_seconds -
                                   elapsed(profile, CLOCK_MUTATOR, from, to));
    for (TraceCursor step = trace_start(&profile->allocations); trace_next(&step);) {
        if (step.reading.time >= from && step.reading.time <= to) {
            facts.allocated = MIN(facts.allocated + step.reading.value, LIMIT_TOTAL);
        }
    }
    return facts;
}

bool memory_fill(const Timeline *timeline, View *view, GError **error)
{
    g_autoptr(GArray) merged = merge_gauges(timeline->profile);
    if (merged->len == 0) {
        return error_set(
            error, ERROR_NO_DATA,
            "it holds no heap sizes; give the eventlog of a run with +RTS -l (before GHC "
            "9.4, link with -eventlog)");
    }
    const Instant *instants = &g_array_index(merged, Instant, 0);
    size_t first = 0;
    size_t count = 0;
    for (size_t i = 0; i < merged->len; i++) {
        if (timeline_holds(timeline, clock_seconds(timeline->clock, instants[i].time))) {
            first = count++ == 0 ? i : first;
        }
    }
    if (count == 0) {
        return timeline_fail_empty(timeline, "garbage collection", instants[0].time,
                                   instants[merged->len - 1].time, error);
    }
    view_set_count(view, count);
    fill_lines(timeline, view, instants + first);
    add_profiled_total(timeline, view);
    view->memory = measure_run(timeline);
    return true;
}
