#include "analysis/bands/row_scan.h"

#include <math.h>

/* Beyond so many, the smallest groups are judged only as part of the whole heap. */
enum { MAX_JUDGED_GROUPS = 8192 };

/* What the visitor of one lane works with. */
typedef struct {
    const Selection *selection;
    const Answer *answer;
    size_t group_count;
    uint32_t *merged_places; /* by group: 1 + its index in `merged`, or 0 */
    Entry *merged;

    const double *weights;
    const GrowthPlan *plan;
    uint64_t *totals;
    Tally *tallies;
    Ends *ends;
    const uint32_t *judged; /* by group: its place among the extremes; the last is for all others */
    size_t judged_count;
    Extremes *extremes; /* by bucket, then by place */
    uint64_t *const *arrays;
    size_t peak_index;
    uint64_t *at_peak;
} Scan;

static Scan scan_open(const Selection *selection, const Answer *answer)
{
    const size_t count = selection->groups->names->len;
    return (Scan){.selection = selection,
                  .answer = answer,
                  .group_count = count,
                  .merged_places = g_new0(uint32_t, count),
                  .merged = g_new(Entry, count)};
}

static void scan_close(Scan *scan)
{
    g_free(scan->merged_places);
    g_free(scan->merged);
    g_free(scan->tallies);
    g_free(scan->ends);
    g_free(scan->extremes);
}

static void run(Scan scans[SAMPLES_LANES], RowVisitor visit)
{
    void *contexts[SAMPLES_LANES];
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        contexts[i] = &scans[i];
    }
    const Selection *selection = scans->selection;
    samples_visit_lanes(selection->samples, selection->first_row,
                        selection->first_row + scans->answer->count, visit, contexts);
}

/* Rewrites a row in terms of groups. */
static const Entry *merge_row(const Scan *scan, const Entry *entries, size_t *count)
{
    const Groups *groups = scan->selection->groups;
    if (groups->one_to_one) {
        return entries;
    }
    uint32_t used = 0;
    for (size_t i = 0; i < *count; i++) {
        const uint32_t group = groups->of_band[entries[i].band];
        if (group == NO_GROUP) {
            continue;
        }
        if (scan->merged_places[group] == 0) {
            scan->merged[used++] = (Entry){group, 0};
            scan->merged_places[group] = used;
        }
        scan->merged[scan->merged_places[group] - 1].value += entries[i].value;
    }
    for (size_t i = 0; i < used; i++) {
        scan->merged_places[scan->merged[i].band] = 0;
    }
    *count = used;
    return scan->merged;
}

static void measure_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Scan *scan = context;
    const size_t index = row - scan->selection->first_row;
    const double weight = scan->weights[index];
    Tally *const tallies = scan->tallies;
    entries = merge_row(scan, entries, &count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        Tally *tally = &tallies[entries[i].band];
        const uint64_t value = entries[i].value;
        const double real = (double)(int64_t)value;
        total += value;
        tally->peak = MAX(tally->peak, value);
        tally->sum += value;
        tally->mean += weight * real;
        tally->square += weight * real * real;
    }
    scan->totals[index] = total;

    if (index == 0 || index + 1 == scan->answer->count) {
        for (size_t i = 0; i < count; i++) {
            scan->ends[entries[i].band].first += index == 0 ? entries[i].value : 0;
            scan->ends[entries[i].band].last +=
                index + 1 == scan->answer->count ? entries[i].value : 0;
        }
    }
    if (scan->plan != NULL) {
        Extremes *const extremes =
            scan->extremes + growth_bucket(scan->plan, index) * (scan->judged_count + 1);
        for (size_t i = 0; i < count; i++) {
            extremes_note(&extremes[scan->judged[entries[i].band]],
                          (float)(int64_t)entries[i].value);
        }
    }
}

static int compare_weights(const void *left, const void *right, void *weights)
{
    return ORDER(((const double *)weights)[*(const uint32_t *)right],
                 ((const double *)weights)[*(const uint32_t *)left]);
}

/* For Scan.judged. */
static uint32_t *choose_judged(const Selection *selection)
{
    const Groups *groups = selection->groups;
    const uint32_t count = groups->names->len;
    g_autofree double *weights = g_new0(double, count);
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), count);
    for (uint32_t band = 0; band < groups->band_count; band++) {
        if (groups->of_band[band] != NO_GROUP) {
            weights[groups->of_band[band]] += samples_band_weight(selection->samples, band);
        }
    }
    for (uint32_t group = 0; group < count; group++) {
        g_array_append_val(order, group);
    }
    if (count > MAX_JUDGED_GROUPS) {
        g_array_sort_with_data(order, compare_weights, weights);
    }
    uint32_t *judged = g_new(uint32_t, count);
    for (uint32_t place = 0; place < count; place++) {
        judged[g_array_index(order, uint32_t, place)] = MIN(place, (uint32_t)MAX_JUDGED_GROUPS);
    }
    return judged;
}

static Growth *judge_groups(const Scan scans[SAMPLES_LANES])
{
    const GrowthPlan *plan = scans->plan;
    const Envelope heap = envelope_of(plan, scans->totals);
    Growth *growth = g_new(Growth, scans->group_count + 1);
    for (size_t group = 0; group < scans->group_count; group++) {
        const size_t place = scans->judged[group];
        growth[group] = (Growth){TREND_STEADY, (double)NAN};
        if (place == scans->judged_count) {
            continue;
        }
        Envelope envelope = heap;
        for (size_t bucket = 0; bucket < plan->buckets; bucket++) {
            Extremes extremes = {0};
            for (const Scan *scan = scans; scan < scans + SAMPLES_LANES; scan++) {
                extremes_join(&extremes, scan->extremes[bucket * (scan->judged_count + 1) + place]);
            }
            envelope_set(&envelope, plan, bucket, extremes);
        }
        growth[group] = growth_judge(plan, &envelope, &heap);
    }
    return growth;
}

static void join_lane(Scan *first, const Scan *other)
{
    for (size_t group = 0; group < first->group_count; group++) {
        Tally *tally = &first->tallies[group];
        const Tally *part = &other->tallies[group];
        tally->peak = MAX(tally->peak, part->peak);
        tally->sum += part->sum;
        tally->mean += part->mean;
        tally->square += part->square;
        first->ends[group].first += other->ends[group].first;
        first->ends[group].last += other->ends[group].last;
    }
}

Measures scan_measure(const Selection *selection, Answer *answer, const double *weights,
                      const GrowthPlan *plan)
{
    g_autofree uint32_t *judged = choose_judged(selection);
    Scan scans[SAMPLES_LANES];
    for (Scan *scan = scans; scan < scans + SAMPLES_LANES; scan++) {
        *scan = scan_open(selection, answer);
        scan->weights = weights;
        scan->plan = plan;
        scan->totals = answer->totals;
        scan->tallies = g_new0(Tally, scan->group_count);
        scan->ends = g_new0(Ends, scan->group_count);
        scan->judged = judged;
        scan->judged_count = MIN(scan->group_count, (size_t)MAX_JUDGED_GROUPS);
        scan->extremes =
            g_new0(Extremes, plan != NULL ? plan->buckets * (scan->judged_count + 1) : 0);
    }
    run(scans, measure_row);
    for (size_t i = 1; i < SAMPLES_LANES; i++) {
        join_lane(scans, &scans[i]);
    }
    const Measures measures = {g_steal_pointer(&scans->tallies), g_steal_pointer(&scans->ends),
                               plan != NULL ? judge_groups(scans) : NULL};
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        scan_close(&scans[i]);
    }
    return measures;
}

void measures_clear(Measures *measures)
{
    g_free(measures->tallies);
    g_free(measures->ends);
    g_free(measures->growth);
}

static void fill_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Scan *scan = context;
    const size_t index = row - scan->selection->first_row;
    uint64_t *const *const columns = scan->arrays;
    entries = merge_row(scan, entries, &count);
    for (size_t i = 0; i < count; i++) {
        if (G_UNLIKELY(columns[entries[i].band] != NULL)) {
            columns[entries[i].band][index] = entries[i].value;
        }
    }
    for (size_t i = 0; index == scan->peak_index && i < count; i++) {
        scan->at_peak[entries[i].band] = entries[i].value;
    }
}

void scan_fill_columns(const Selection *selection, const Answer *answer, uint64_t *const *columns,
                       uint64_t *at_peak)
{
    Scan scans[SAMPLES_LANES];
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        scans[i] = scan_open(selection, answer);
        scans[i].arrays = columns;
        scans[i].peak_index = answer_peak_index(answer);
        scans[i].at_peak = at_peak;
    }
    run(scans, fill_row);
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        scan_close(&scans[i]);
    }
}

/* A census covers the points that are nearer to it than to its neighbours; the highest wins. */
static void sketch_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Scan *scan = context;
    const Answer *answer = scan->answer;
    const size_t index = row - scan->selection->first_row;
    const size_t last = answer->count - 1;
    const double span = answer->times[last] - answer->times[0];
    size_t first_point = 0;
    size_t last_point = SPARKLINE_POINTS - 1;
    if (span > 0) {
        const double scale = (SPARKLINE_POINTS - 1) / (2 * span);
        const double here = answer->times[index] - 2 * answer->times[0];
        first_point = (size_t)lround((here + answer->times[index > 0 ? index - 1 : 0]) * scale);
        last_point = (size_t)lround((here + answer->times[MIN(index + 1, last)]) * scale);
    }
    entries = merge_row(scan, entries, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t *line = scan->arrays[entries[i].band];
        for (size_t at = first_point; line != NULL && at <= MIN(last_point, SPARKLINE_POINTS - 1U);
             at++) {
            line[at] = MAX(line[at], entries[i].value);
        }
    }
}

void scan_fill_sparklines(const Selection *selection, const Answer *answer, uint64_t *const *lines)
{
    Scan scan = scan_open(selection, answer);
    scan.arrays = lines;
    samples_visit(selection->samples, selection->first_row, selection->first_row + answer->count,
                  sketch_row, &scan);
    scan_close(&scan);
}
