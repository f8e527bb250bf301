#include "analysis/compare/summarise.h"

#include <math.h>

bool censuses_are_evenly_spaced(const Origin *origin)
{
    return origin->paced && origin->format == FORMAT_HP;
}

static bool has_exact_mean(const Answer *answer)
{
    return censuses_are_evenly_spaced(&answer->origin) ||
           (answer->origin.paced && answer->clock.kind == CLOCK_ALLOCATION);
}

static double mean_for_comparing(const Answer *answer)
{
    if (!censuses_are_evenly_spaced(&answer->origin)) {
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

static double peak_of_sum(const GPtrArray *bands, size_t count)
{
    uint64_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t sum = 0;
        for (guint at = 0; at < bands->len; at++) {
            sum += ((const Series *)bands->pdata[at])->values[i];
        }
        highest = MAX(highest, sum);
    }
    return (double)highest;
}

/* Raises each family's peak from that of its largest member to that of their sum. A folded band has
 * no values, and counts as its mean. */
static void settle_family_peaks(const Answer *answer, RunSummary *summary)
{
    for (guint i = 0; i < summary->families->len; i++) {
        FamilySummary *family = &g_array_index(summary->families, FamilySummary, i);
        if (family->next == 0) { /* it has one member, whose peak it has already */
            continue;
        }
        g_autoptr(GPtrArray) shown = g_ptr_array_new();
        double folded_mean = family->size[MEASURE_MEAN];
        for (guint at = 0; at < answer->bands->len; at++) {
            Series *band = series_at(answer->bands, at);
            if (g_str_equal(band->name.field[FIELD_FAMILY], family->name.field[FIELD_FAMILY])) {
                g_ptr_array_add(shown, band);
                folded_mean -= round(band->mean);
            }
        }
        const double peak = (shown->len > 0 ? peak_of_sum(shown, answer->count) : 0) + folded_mean;
        family->size[MEASURE_PEAK] = fmax(family->size[MEASURE_PEAK], peak);
    }
}

void answer_sizes(const Answer *answer, double sizes[MEASURE_COUNT])
{
    sizes[MEASURE_PEAK] = sizes[MEASURE_MEAN] = (double)NAN;
    if (answer_goes_by_live(answer)) {
        sizes[MEASURE_PEAK] = (double)answer->live.peak;
        sizes[MEASURE_MEAN] = answer->live.mean;
    } else if (answer->of_censuses && answer->growth_check != GROWTH_NO_EVIDENCE) {
        sizes[MEASURE_PEAK] = (double)answer->peak;
        sizes[MEASURE_MEAN] = mean_for_comparing(answer);
    }
    sizes[MEASURE_ALLOCATION] =
        answer->runtime.allocated > 0 ? (double)answer->runtime.allocated : (double)NAN;
}

/* JSON from 1.x has only the peak of the live bytes. */
static void summarise_both_counts(const Answer *answer, RunSummary *summary)
{
    summary->by_live = answer_goes_by_live(answer);
    summary->census[MEASURE_PEAK] = (double)answer->peak;
    summary->census[MEASURE_MEAN] = mean_for_comparing(answer);
    if (answer->live.values != NULL) {
        summary->live[MEASURE_PEAK] = (double)answer->live.peak;
        summary->live[MEASURE_MEAN] = answer->live.mean;
    } else if (answer->runtime.live > 0) {
        summary->live[MEASURE_PEAK] = (double)answer->runtime.live;
        summary->live[MEASURE_MEAN] =
            live_mean_from_peak(summary->census, summary->live[MEASURE_PEAK]);
    }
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
    if (!summary_has(summary, MEASURE_PEAK)) {
        summary->census[MEASURE_PEAK] = summary->census[MEASURE_MEAN] = (double)NAN;
        summary->trend = TREND_UNDECIDED;
        return summary;
    }
    summarise_both_counts(answer, summary);
    summary->peak_time = answer_seconds(answer)[answer_whole_heap(answer).peak_index];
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
    settle_family_peaks(answer, summary);
    return summary;
}

Comparison *answer_compare(Answer *answer, const Reference *baseline, GError **error)
{
    if (!g_str_equal(answer->selection, baseline->centre->selection)) {
        answer_note(answer, NOTE_BASELINE_SELECTION, NULL);
    }
    RunSummary *run = answer_summary(answer);
    if (baseline->centre->by_live) {
        summary_go_by_live(run);
    }
    return comparison_new(run, baseline, answer->warnings, error);
}
