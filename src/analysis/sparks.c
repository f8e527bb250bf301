#include "analysis/kinds.h"

typedef enum {
    FATE_REMAINING,
    FATE_OVERFLOWED,
    FATE_DUD,
    FATE_COLLECTED,
    FATE_FIZZLED,
    FATE_CONVERTED,
    FATE_COUNT,
} Fate;

/* In legend order, so that the useful work lies on the axis where it can be read. */
static const struct {
    const char *key, *label, *meaning;
} FATES[FATE_COUNT] = {
    {"remaining", "in the pool", "still waiting to run"},
    {"overflowed", "overflowed", "dropped: the pool was full"},
    {"dud", "dud", "already evaluated when sparked"},
    {"gc", "collected", "never needed"},
    {"fizzled", "fizzled", "evaluated by other code first"},
    {"converted", "converted", "run in parallel"},
};

typedef struct {
    double time;
    uint64_t counts[FATE_COUNT];
} Instant;

static Fate fate_of(SparkKind kind)
{
    static const Fate BY_KIND[SPARK_KIND_COUNT] = {
        [SPARK_CREATED] = FATE_REMAINING,     [SPARK_DUD] = FATE_DUD,
        [SPARK_OVERFLOWED] = FATE_OVERFLOWED, [SPARK_RUN] = FATE_CONVERTED,
        [SPARK_STOLEN] = FATE_CONVERTED,      [SPARK_FIZZLED] = FATE_FIZZLED,
        [SPARK_COLLECTED] = FATE_COLLECTED,
    };
    return BY_KIND[kind];
}

static void tally_step(GArray *tallies, const SparkStep *step)
{
    guint index = 0;
    while (index < tallies->len &&
           g_array_index(tallies, SparkTally, index).capability < step->capability) {
        index++;
    }
    if (index == tallies->len ||
        g_array_index(tallies, SparkTally, index).capability != step->capability) {
        const SparkTally fresh = {.capability = step->capability};
        g_array_insert_val(tallies, index, fresh);
    }
    g_array_index(tallies, SparkTally, index).counts[step->kind] += step->count;
}

/* Fates are counted from the start of the window; the pool holds what came before it too. One
 * capability can report a stolen spark before another reports making it, hence the floor of 0. */
static GArray *count_fates(const Timeline *timeline, View *view)
{
    const GArray *steps = timeline->profile->sparks;
    GArray *instants = g_array_new(FALSE, FALSE, sizeof(Instant));
    Instant now = {.time = -1};
    int64_t pool = 0;
    for (guint i = 0; i < steps->len; i++) {
        const SparkStep *step = &g_array_index(steps, SparkStep, i);
        const Fate fate = fate_of(step->kind);
        if (fate != FATE_DUD && fate != FATE_OVERFLOWED) {
            pool += fate == FATE_REMAINING ? (int64_t)step->count : -(int64_t)step->count;
        }
        const double time = clock_seconds(timeline->clock, step->time);
        if (!timeline_holds(timeline, time)) {
            continue;
        }
        tally_step(view->spark_tallies, step);
        g_array_set_size(instants, instants->len + (time > now.time ? 1 : 0));
        now.time = time;
        now.counts[fate] += step->count;
        now.counts[FATE_REMAINING] = (uint64_t)MAX(pool, 0);
        g_array_index(instants, Instant, instants->len - 1) = now;
    }
    return instants;
}

static void fill_fates(View *view, const Instant *instants)
{
    for (size_t i = 0; i < view->count; i++) {
        view->times[i] = instants[i].time;
    }
    g_autofree double *weights = view_weights(view);
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        uint64_t *values = g_new(uint64_t, view->count);
        for (size_t i = 0; i < view->count; i++) {
            values[i] = instants[i].counts[fate];
            view->totals[i] += values[i];
        }
        const Band name = view_plain_name(FATES[fate].key, FATES[fate].label, FATES[fate].meaning);
        view_add_band(view, name, values, weights)->total = instants[view->count - 1].counts[fate];
    }
    view->band_count = FATE_COUNT;
    view_measure_totals(view, weights);
}

bool sparks_fill(const Timeline *timeline, View *view, GError **error)
{
    const GArray *steps = timeline->profile->sparks;
    if (steps->len == 0) {
        return error_set(
            error, ERROR_NO_DATA,
            "it holds no sparks; build a program that uses par with -threaded, and run it "
            "with +RTS -N -l, or -lf to log every spark");
    }
    g_autoptr(GArray) instants = count_fates(timeline, view);
    if (instants->len == 0) {
        return timeline_fail_empty(timeline, "spark", g_array_index(steps, SparkStep, 0).time,
                                   g_array_index(steps, SparkStep, steps->len - 1).time, error);
    }
    if (timeline->from == 0 && g_array_index(instants, Instant, 0).time > 0) {
        const Instant start = {0}; /* a short run may be sampled only at its end */
        g_array_prepend_val(instants, start);
    }
    view->sparks_exact = timeline->profile->sparks_exact;
    view_set_count(view, instants->len);
    fill_fates(view, &g_array_index(instants, Instant, 0));
    return true;
}
