#include "analysis/bands/stacking.h"

#include "analysis/bands/columns.h"
#include "analysis/bands/measures.h"
#include "analysis/bands/rank.h"
#include "base/limits.h"

#include <math.h>

enum { TABLE_ROWS = 200 };

typedef struct {
    const Stacking *stacking;
    Answer *answer;
    const double *weights;
    const GrowthPlan *plan; /* NULL if growth is not judged */
    const Measures *measures;
} Work;

/* A biography has its five bands even if some are always empty. */
static GArray *list_candidates(const Work *work)
{
    const GArray *names = work->stacking->selection.groups->names;
    const bool *always_listed = work->stacking->always_listed;

    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (uint32_t group = 0; group < names->len; group++) {
        const Tally *tally = &work->measures->tallies[group];
        Candidate candidate = {
            .series = {.name = g_array_index(names, Band, group),
                       .group = group,
                       .peak = tally->peak,
                       .mean = tally->mean,
                       .change = (int64_t)tally->last - (int64_t)tally->first,
                       .first = tally->first,
                       .growth = work->plan != NULL ? work->measures->growth[group] : (Growth){0},
                       .deviation = tally_deviation(tally)},
            .size = tally->mean};

        if (work->answer->intervals != NULL) {
            candidate.series.total = tally->sum;
            candidate.size = (double)tally->sum;
        }
        if (work->stacking->query->sort == SORT_CHANGE) {
            candidate.size = fabs((double)candidate.series.change);
        }
        if (tally->peak > 0 || (!work->stacking->selection.groups->left_out[group] &&
                                ((work->answer->origin.breakdown == BREAKDOWN_BIOGRAPHY &&
                                  work->stacking->least_rise == 0) ||
                                 (always_listed != NULL && always_listed[group])))) {
            g_array_append_val(candidates, candidate);
        }
    }
    return candidates;
}

/* The remainder is what the shown bands leave of the total, so the stack is exact. */
static void add_remainder(const Work *work)
{
    Answer *answer = work->answer;
    uint64_t *values = g_memdup2(answer->totals, answer->count * sizeof *values);
    for (guint band = 0; band < answer->bands->len; band++) {
        const uint64_t *shown = series_at(answer->bands, band)->values;
        for (size_t i = 0; i < answer->count; i++) {
            values[i] -= shown[i];
        }
    }
    const guint count = answer->folded->len;
    const char *label = text_keep(answer->text, show_counted(count, "other", "others").text);
    Series *remainder =
        answer_add_band(answer, band_named(REMAINDER_KEY, label, NULL), values, work->weights);
    if (work->plan != NULL) {
        const Envelope heap = envelope_of(work->plan, answer->totals);
        const Envelope envelope = envelope_of(work->plan, values);
        remainder->growth = growth_of_remainder(growth_judge(work->plan, &envelope, &heap),
                                                answer_worst_trend(answer));
    }
    for (guint i = 0; i < count; i++) {
        remainder->total += series_at(answer->folded, i)->total;
    }
}

static void fill_bands(const Work *work, const GArray *candidates)
{
    Answer *answer = work->answer;
    g_autofree uint64_t **columns =
        g_new0(uint64_t *, work->stacking->selection.groups->names->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Series series = candidate->series;
        if (candidate->shown) {
            series.values = columns[series.group] = g_new0(uint64_t, answer->count);
        }
        g_array_append_val(candidate->shown ? answer->bands : answer->folded, series);
    }
    g_autofree uint64_t *at_peak = g_new0(uint64_t, work->stacking->selection.groups->names->len);
    columns_fill(&work->stacking->selection, answer, columns, at_peak);
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        Series *series = all->pdata[i];
        series->at_peak = at_peak[series->group];
    }
    if (answer->folded->len > 0) {
        add_remainder(work);
    }
}

static void fill_table(const Work *work, GArray *candidates)
{
    g_autofree uint64_t **sparklines =
        g_new0(uint64_t *, work->stacking->selection.groups->names->len);
    g_array_sort(candidates, rank_compare_sizes);
    for (guint i = 0; i < MIN(candidates->len, (guint)TABLE_ROWS); i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Series series = candidate->series;
        series.values = sparklines[series.group] = g_new0(uint64_t, SPARKLINE_POINTS);
        g_array_append_val(work->answer->table, series);
    }
    columns_fill_sparklines(&work->stacking->selection, work->answer, sparklines);
}

static GrowthCheck plan_growth(const Stacking *stacking, const Answer *answer, GrowthPlan *plan)
{
    if (answer->intervals != NULL ||
        (stacking->least_rise == 0 && answer->origin.breakdown == BREAKDOWN_ERA)) {
        return GROWTH_NOT_APPLICABLE;
    }
    if (stacking->times_unreliable) {
        return GROWTH_NO_TIMES;
    }
    return growth_plan(plan, answer_seconds(answer), answer->count) ? GROWTH_CHECKED
                                                                    : GROWTH_TOO_FEW;
}

static Breakdown natural_order(const Answer *answer)
{
    return answer->intervals != NULL || answer->origin.value_unit != NULL
               ? BREAKDOWN_UNKNOWN
               : answer->origin.breakdown;
}

/* Applies --skip. The shown bands rank first, so skipping them all reveals the remainder's. */
static bool skip_first_ranked(const Work *work, GError **error)
{
    Answer *answer = work->answer;
    Query query = *work->stacking->query;
    if (query.sort == SORT_NAME) {
        query.sort = SORT_SIZE;
    }
    query.reverse = false;
    g_autoptr(GArray) candidates = list_candidates(work);
    if (candidates->len <= query.skip) {
        return error_set(error, ERROR_NO_DATA,
                         "--skip %u leaves no band, as there %s only %u; skip fewer", query.skip,
                         plural(candidates->len, "is", "are"), candidates->len);
    }
    rank_candidates(candidates, &query, natural_order(answer), answer);
    Groups *groups = work->stacking->selection.groups;
    for (guint i = 0; i < query.skip; i++) {
        groups->left_out[g_array_index(candidates, Candidate, i).series.group] = true;
    }
    groups_leave_out(groups);
    answer_note(answer, NOTE_SKIPPED,
                query.skip == 1 ? "first-ranked band"
                                : shown("%u first-ranked bands", query.skip).text);
    return true;
}

static bool rank_and_fill(const Work *work, GError **error)
{
    Answer *answer = work->answer;
    const Query *query = work->stacking->query;
    g_autoptr(GArray) candidates = list_candidates(work);
    if (candidates->len == 0 && (query->isolated != NULL || query->hidden != NULL)) {
        return error_set(error, ERROR_NO_DATA,
                         "--only and --hide leave no band; they take the keys of bands, which you "
                         "can list with -o - --format json");
    }
    if (candidates->len == 0) {
        return error_set(error, ERROR_NO_DATA, "%s",
                         query->include != NULL || query->exclude != NULL
                             ? "the filter leaves no band; loosen --include or --exclude"
                             : "every sample in the window is empty; widen --from and --to");
    }

    const size_t shown = rank_candidates(candidates, query, natural_order(answer), answer);
    if (shown * answer->count > LIMIT_CELLS) {
        return error_set(
            error, ERROR_INPUT,
            "%s bands by %s samples is more than the limit of %s values; lower --bands",
            show_count(shown).text, show_count(answer->count).text, show_count(LIMIT_CELLS).text);
    }
    answer->band_count = candidates->len;
    fill_bands(work, candidates);
    if (query->table) {
        fill_table(work, candidates);
    }
    return true;
}

static bool measure_then(bool (*next)(const Work *, GError **), const Stacking *stacking,
                         Answer *answer, GError **error)
{
    GrowthPlan plan = {0};
    answer->growth_check = plan_growth(stacking, answer, &plan);
    if (stacking->least_rise > 0) {
        plan.least = stacking->least_rise;
    }
    const GrowthPlan *judged = answer->growth_check == GROWTH_CHECKED ? &plan : NULL;
    g_autofree double *weights = answer_weights(answer);
    g_auto(Measures) measures = measures_take(&stacking->selection, answer, weights, judged);
    answer_measure_totals(answer, weights);
    if (judged != NULL) {
        const Envelope heap = envelope_of(judged, answer->totals);
        answer->growth = growth_judge(judged, &heap, &heap);
    }
    return next(&(Work){stacking, answer, weights, judged, &measures}, error);
}

bool stacking_fill(const Stacking *stacking, Answer *answer, GError **error)
{
    return (stacking->query->skip == 0 ||
            measure_then(skip_first_ranked, stacking, answer, error)) &&
           measure_then(rank_and_fill, stacking, answer, error);
}
