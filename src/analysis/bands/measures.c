#include "analysis/bands/measures.h"

#include "base/parallel.h"
#include "base/slab.h"

#include <math.h>

/* Only this many of the largest groups get a trend. The rest count only in the heap's total. */
enum { MAX_JUDGED_GROUPS = 8192 };
/* So many groups are judged by one thread at a time. */
enum { GROUPS_IN_SHARE = 256 };

/* Means are summed as integers, so that they do not depend on the order of the rows. The weights of
 * all rows add up to 2^WEIGHT_BITS. So that squares fit, a value counts in them as at most 8 TiB.
 */
enum { WEIGHT_BITS = 40 };
#define MOST_SQUARED (UINT64_C(1) << 43)
__extension__ typedef unsigned __int128 Wide;

typedef struct {
    Wide values, squares;
} WeightedSums;

/* Most groups keep their value from row to row, so a value is tallied once, when it changes, for
 * all the rows that had it. */
typedef struct {
    uint64_t value;
    uint64_t weight; /* Scan.weight when the value was last tallied */
    uint32_t rows;   /* Scan.rows at the same moment */
    bool listed;
} Level;

/* What one visitor works with. */
typedef struct {
    _Alignas(128) const Selection *selection; /* visitors share no cache line */
    size_t row_count, group_count;
    const uint64_t *weights;
    const GrowthPlan *plan;
    const uint32_t *judged; /* by group: its place in `extremes`, or judged_count if unjudged */
    size_t judged_count;

    Level *levels;  /* by group */
    uint32_t *list; /* the groups whose value may not be 0 */
    size_t list_length;
    uint64_t total;
    uint64_t weight; /* of the rows so far */
    uint32_t rows;
    size_t bucket; /* of all rows that are not yet tallied */

    uint64_t *totals;
    Tally *tallies;
    WeightedSums *sums; /* by group */
    Extremes *extremes; /* by bucket, then by place */
} Scan;

static inline void tally_level(const Scan *scan, uint32_t group)
{
    Level *level = &scan->levels[group];
    const uint32_t rows = scan->rows - level->rows;
    if (rows > 0) {
        Tally *tally = &scan->tallies[group];
        const uint64_t weight = scan->weight - level->weight;
        const uint64_t limited = MIN(level->value, MOST_SQUARED);
        tally->peak = MAX(tally->peak, level->value);
        tally->sum += level->value * rows;
        scan->sums[group].values += (Wide)weight * level->value;
        scan->sums[group].squares += (Wide)weight * limited * limited;
        extremes_note(
            &scan->extremes[scan->bucket * (scan->judged_count + 1) + scan->judged[group]],
            (float)(int64_t)level->value, rows);
    }
    level->rows = scan->rows;
    level->weight = scan->weight;
}

static void tally_all(Scan *scan)
{
    size_t kept = 0;
    for (size_t i = 0; i < scan->list_length; i++) {
        const uint32_t group = scan->list[i];
        tally_level(scan, group);
        scan->levels[group].listed = scan->levels[group].value != 0;
        scan->list[kept] = group;
        kept += scan->levels[group].listed;
    }
    scan->list_length = kept;
}

static void apply(Scan *scan, const Entry *changes, size_t count)
{
    const uint32_t *of_band = scan->selection->groups->of_band;
    for (size_t i = 0; i < count; i++) {
        const uint32_t group = of_band[changes[i].band];
        if (group == NO_GROUP) {
            continue;
        }
        Level *level = &scan->levels[group];
        if (!level->listed) { /* it was 0 until now, which adds nothing to its tally */
            *level = (Level){0, scan->weight, scan->rows, true};
            scan->list[scan->list_length++] = group;
        }
        tally_level(scan, group);
        level->value += changes[i].value;
        scan->total += changes[i].value;
    }
}

static void measure_row(void *context, size_t row, const Entry *changes, size_t count)
{
    Scan *scan = context;
    apply(scan, changes, count);
    if (row == ROW_NOT_WANTED) {
        return;
    }
    const size_t index = row - scan->selection->first_row;
    const size_t bucket = scan->plan != NULL ? growth_bucket(scan->plan, index) : 0;
    if (bucket != scan->bucket) {
        tally_all(scan);
        scan->bucket = bucket;
    }
    scan->totals[index] = scan->total;
    scan->weight += scan->weights[index];
    scan->rows++;
    for (size_t i = 0; index == 0 && i < scan->list_length; i++) {
        scan->tallies[scan->list[i]].first = scan->levels[scan->list[i]].value;
    }
    for (size_t i = 0; index + 1 == scan->row_count && i < scan->list_length; i++) {
        scan->tallies[scan->list[i]].last = scan->levels[scan->list[i]].value;
    }
}

static int compare_weights(const void *left, const void *right, void *weights)
{
    return ORDER(((const double *)weights)[*(const uint32_t *)right],
                 ((const double *)weights)[*(const uint32_t *)left]);
}

/* Computes Scan.judged. If there are too many groups, the heaviest get places of their own. */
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

typedef struct {
    const Scan *scans; /* one for each visitor */
    Envelope heap;
    Growth *growth;
} Judging;

static Growth judge_group(const Judging *judging, size_t group)
{
    const Scan *scans = judging->scans;
    const size_t place = scans->judged[group];
    if (place == scans->judged_count) {
        return (Growth){TREND_STEADY, (double)NAN};
    }
    Envelope envelope = judging->heap;
    for (size_t bucket = 0; bucket < scans->plan->buckets; bucket++) {
        Extremes extremes = {0};
        for (const Scan *scan = scans; scan < scans + SAMPLES_VISITORS; scan++) {
            extremes_join(&extremes, scan->extremes[bucket * (scan->judged_count + 1) + place]);
        }
        envelope_set(&envelope, scans->plan, bucket, extremes);
    }
    return growth_judge(scans->plan, &envelope, &judging->heap);
}

static void judge_share(void *context, size_t share)
{
    const Judging *judging = context;
    const size_t end = MIN((share + 1) * GROUPS_IN_SHARE, judging->scans->group_count);
    for (size_t group = share * GROUPS_IN_SHARE; group < end; group++) {
        judging->growth[group] = judge_group(judging, group);
    }
}

static Growth *judge_groups(const Scan scans[SAMPLES_VISITORS])
{
    Judging judging = {scans, envelope_of(scans->plan, scans->totals),
                       g_new(Growth, scans->group_count + 1)};
    parallel_for(scans->group_count / GROUPS_IN_SHARE + 1,
                 samples_threads(scans->selection->samples), judge_share, &judging);
    return judging.growth;
}

static void join_scan(Scan *first, const Scan *other)
{
    for (size_t group = 0; group < first->group_count; group++) {
        Tally *tally = &first->tallies[group];
        const Tally *part = &other->tallies[group];
        tally->peak = MAX(tally->peak, part->peak);
        tally->sum += part->sum;
        first->sums[group].values += other->sums[group].values;
        first->sums[group].squares += other->sums[group].squares;
        tally->first += part->first;
        tally->last += part->last;
    }
}

static void scan_allocate(Scan *scan)
{
    const size_t buckets = scan->plan != NULL ? scan->plan->buckets : 1;
    scan->levels = g_new0(Level, scan->group_count);
    scan->list = g_new(uint32_t, scan->group_count);
    scan->tallies = g_new0(Tally, scan->group_count);
    scan->sums = g_new0(WeightedSums, scan->group_count);
    scan->extremes = zeros_touched(buckets * (scan->judged_count + 1), sizeof(Extremes));
}

static void scan_close(Scan *scan)
{
    g_free(scan->levels);
    g_free(scan->list);
    g_free(scan->tallies);
    g_free(scan->sums);
    g_free(scan->extremes);
}

/* The running sum is what is rounded, so that errors do not add up. */
static uint64_t *whole_weights(const double *weights, size_t count)
{
    uint64_t *whole = g_new(uint64_t, count);
    uint64_t before = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i];
        whole[i] = (uint64_t)llround(ldexp(sum, WEIGHT_BITS)) - before;
        before += whole[i];
    }
    return whole;
}

Measures measures_take(const Selection *selection, Answer *answer, const double *weights,
                       const GrowthPlan *plan)
{
    const size_t groups = selection->groups->names->len;
    g_autofree uint32_t *judged = choose_judged(selection);
    g_autofree uint64_t *whole = whole_weights(weights, answer->count);
    Scan scans[SAMPLES_VISITORS];
    void *contexts[SAMPLES_VISITORS];
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        scans[i] = (Scan){selection,
                          answer->count,
                          groups,
                          whole,
                          plan,
                          judged,
                          MIN(groups, (size_t)MAX_JUDGED_GROUPS),
                          .totals = answer->totals};
        scan_allocate(&scans[i]);
        contexts[i] = &scans[i];
    }
    samples_visit_changes(selection->samples, selection->first_row,
                          selection->first_row + answer->count, measure_row, contexts);
    tally_all(scans);
    for (size_t i = 1; i < SAMPLES_VISITORS; i++) {
        tally_all(&scans[i]);
        join_scan(scans, &scans[i]);
    }
    for (size_t group = 0; group < groups; group++) {
        scans->tallies[group].mean = ldexp((double)scans->sums[group].values, -WEIGHT_BITS);
        scans->tallies[group].square = ldexp((double)scans->sums[group].squares, -WEIGHT_BITS);
    }
    const Measures measures = {g_steal_pointer(&scans->tallies),
                               plan != NULL ? judge_groups(scans) : NULL};
    for (size_t i = 0; i < SAMPLES_VISITORS; i++) {
        scan_close(&scans[i]);
    }
    return measures;
}

double tally_deviation(const Tally *tally)
{
    const double variance = tally->square - tally->mean * tally->mean;
    return variance > 1e-12 * tally->square ? (double)(float)sqrt(variance) : 0;
}

void measures_clear(Measures *measures)
{
    g_free(measures->tallies);
    g_free(measures->growth);
}
