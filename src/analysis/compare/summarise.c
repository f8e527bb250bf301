#include "analysis/compare/summarise.h"

#include <math.h>

/* A .hp file has no allocation figures, but paced censuses are equally far apart in allocation. */
static bool is_weighted_by_census(const Answer *answer)
{
    return answer->origin.paced && answer->origin.format == FORMAT_HP;
}

static bool has_exact_mean(const Answer *answer)
{
    return is_weighted_by_census(answer) ||
           (answer->origin.paced && answer->clock.kind == CLOCK_ALLOCATION);
}

static double mean_for_comparing(const Answer *answer)
{
    if (!is_weighted_by_census(answer)) {
        return answer->mean;
    }
    double sum = 0;
    for (size_t i = 0; i < answer->count; i++) {
        sum += (double)answer->totals[i];
    }
    return sum / (double)answer->count;
}

/* Estimates the error from the timing of censuses: taken a little sooner or later, each would be
 * nearer to a neighbour's value. Paced censuses repeat, so only a time-weighted mean then
 * varies. */
static void estimate_sampling_error(const Answer *answer, double error[MEASURE_COUNT])
{
    if (answer->peak == 0 || has_exact_mean(answer)) {
        return;
    }
    g_autofree double *weights = answer_weights(answer);
    double variance = 0;
    double sharpest_crest = 0;
    for (size_t i = 0; i < answer->count; i++) {
        const double here = (double)answer->totals[i];
        const double before = (double)answer->totals[i > 0 ? i - 1 : MIN(1U, answer->count - 1)];
        const double after = i + 1 < answer->count ? (double)answer->totals[i + 1] : before;
        variance += pow(weights[i], 2) * (pow(here - before, 2) + pow(here - after, 2)) / 8;
        sharpest_crest = fmax(sharpest_crest, here - fmax(before, after));
    }
    error[MEASURE_MEAN] = 3 * sqrt(variance) / fmax(answer->mean, 1);
    if (!answer->origin.paced) {
        error[MEASURE_PEAK] = sharpest_crest / (double)answer->peak;
    }
}

static void add_member(RunSummary *summary, FamilySummary *family, FamilySummary member)
{
    member.next = family->next;
    family->next = g_array_append_val(summary->members, member)->len;
}

static void add_to_family(RunSummary *summary, FamilySummary *family, FamilySummary member)
{
    if (family->next == 0) {
        add_member(summary, family, *family);
    }
    add_member(summary, family, member);
    family->size[MEASURE_MEAN] += member.size[MEASURE_MEAN];
    family->size[MEASURE_PEAK] = fmax(family->size[MEASURE_PEAK], member.size[MEASURE_PEAK]);
    family->growing |= member.growing;
}

void answer_sizes(const Answer *answer, double sizes[MEASURE_COUNT])
{
    sizes[MEASURE_PEAK] = answer->of_censuses ? (double)answer->peak : (double)NAN;
    sizes[MEASURE_MEAN] = answer->of_censuses ? mean_for_comparing(answer) : (double)NAN;
    sizes[MEASURE_ALLOCATION] =
        answer->runtime.allocated > 0 ? (double)answer->runtime.allocated : (double)NAN;
}

RunSummary *answer_summary(const Answer *answer)
{
    RunSummary *summary = summary_new();
    summary->file = text_keep(summary->text, answer->file);
    summary->origin = origin_keep(summary->text, answer->origin);
    summary->clock = answer->clock.kind;
    summary->grouping = answer->grouping;
    summary->selection = text_keep(summary->text, answer->selection);
    summary->runtime = answer->runtime;
    summary->coverage = answer->coverage;
    answer_sizes(answer, summary->size);
    if (!answer->of_censuses) {
        summary->trend = TREND_UNDECIDED;
        return summary;
    }

    summary->peak_time = answer_seconds(answer)[answer_peak_index(answer)];

    summary->trend = answer_trend(answer);
    estimate_sampling_error(answer, summary->sampling_error);

    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        const char *key = series->name.field[FIELD_FAMILY];
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        const FamilySummary band = {band_keep(summary->text, &series->name),
                                    {(double)series->peak, round(series->mean)},
                                    is_growing(series->growth),
                                    0};
        if (place == 0) {
            g_hash_table_insert(places, (void *)key,
                                GUINT_TO_POINTER(g_array_append_val(summary->families, band)->len));
        } else {
            add_to_family(summary, &g_array_index(summary->families, FamilySummary, place - 1),
                          band);
        }
    }
    return summary;
}

Comparison *answer_compare(Answer *answer, const Reference *baseline, GError **error)
{
    if (!g_str_equal(answer->selection, baseline->centre->selection)) {
        answer_note(answer, NOTE_BASELINE_SELECTION, NULL);
    }
    return comparison_new(answer_summary(answer), baseline, answer->warnings, error);
}
