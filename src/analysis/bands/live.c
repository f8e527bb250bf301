#include "analysis/bands/live.h"

uint64_t *gauge_at_censuses(const Profile *profile, Gauge gauge, size_t first, size_t count)
{
    const Row *rows = samples_rows(profile->censuses);
    const size_t row_count = samples_row_count(profile->censuses);
    g_autoptr(GArray) sorted = trace_sorted(&profile->gauges[gauge]);
    const Reading *readings = (const Reading *)(const void *)sorted->data;
    uint64_t *values = g_new0(uint64_t, count);
    for (size_t row = first, next = 0; row < first + count; row++) {
        while (next < sorted->len && readings[next].time < rows[row].time) {
            next++;
        }
        if (next < sorted->len &&
            (row + 1 == row_count || readings[next].time <= rows[row + 1].time)) {
            values[row - first] = readings[next].value;
        }
    }
    return values;
}

bool live_is_comparable(const Profile *profile, const Query *query)
{
    const Origin *origin = &profile->origin;
    return origin->format == FORMAT_EVENTLOG && profile->gauges[GAUGE_LIVE].count > 0 &&
           !profile->census_times_false && !profile->censuses_reordered && !origin->nonmoving &&
           origin->rts_filter == NULL && !query_filters_bands(query);
}

/* A profiled build's headers, which a census leaves out, can double an object. */
double live_allowance(const Origin *origin)
{
    return origin->profiling_build ? 2.25 : 1.25;
}

/* A log that is cut can lack the collection of a census. The gap before it is assumed there. */
static void fill_holes(uint64_t *live, const Answer *answer)
{
    uint64_t gap = 0;
    for (size_t i = 0; i < answer->count; i++) {
        if (live[i] == 0) {
            live[i] = answer->totals[i] + gap;
        }
        gap = live[i] - MIN(live[i], answer->totals[i]);
    }
}

static void measure_live(Answer *answer, uint64_t *values)
{
    g_autofree double *weights = answer_weights(answer);
    const GaugeNames *names = &GAUGE_NAMES[GAUGE_LIVE];
    answer->live =
        series_measured(band_named(names->key, names->label, NULL), values, weights, answer->count);
    GrowthPlan plan;
    if (answer->growth_check == GROWTH_CHECKED &&
        growth_plan(&plan, answer_seconds(answer), answer->count)) {
        const Envelope envelope = envelope_of(&plan, values);
        answer->live.growth = growth_judge(&plan, &envelope, &envelope);
    }
}

static bool clearly_exceeds(const Answer *answer, double live, double counted)
{
    return live > live_allowance(&answer->origin) * counted + LIVE_LEAST_GAP;
}

static void remark_on_gap(Answer *answer)
{
    const uint64_t *live = answer->live.values;
    if (!clearly_exceeds(answer, (double)answer->live.peak, (double)answer->peak) &&
        !clearly_exceeds(answer, answer->live.mean, answer->mean)) {
        return;
    }
    Remark widest = {true, 0, 0};
    for (size_t i = 0; i < answer->count; i++) {
        if (live[i] + widest.size > answer->totals[i] + widest.beside) {
            widest = (Remark){true, answer->totals[i], live[i]};
        }
    }
    answer->remarks[REMARK_CENSUS_MISSES_HEAP] = widest;
}

static void remark_on_excess(const Profile *profile, size_t first, Answer *answer)
{
    g_autofree uint64_t *heap = gauge_at_censuses(profile, GAUGE_HEAP, first, answer->count);
    Remark largest = {0};
    for (size_t i = 0; i < answer->count; i++) {
        if (heap[i] > 0 && answer->totals[i] > MAX(heap[i], largest.size)) {
            largest = (Remark){true, answer->totals[i], heap[i]};
        }
    }
    if (largest.made) {
        answer_discredit(answer, largest);
    }
}

void live_fill(const Timeline *timeline, Answer *answer)
{
    const Profile *profile = timeline->profile;
    const size_t first = timeline_first_row(timeline, profile->censuses);
    if (profile->origin.nonmoving && !profile->census_times_false) {
        remark_on_excess(profile, first, answer);
    }
    if (live_is_comparable(profile, timeline->query)) {
        uint64_t *values = gauge_at_censuses(profile, GAUGE_LIVE, first, answer->count);
        fill_holes(values, answer);
        measure_live(answer, values);
        remark_on_gap(answer);
    }
}
