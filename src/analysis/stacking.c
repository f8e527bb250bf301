#include "analysis/stacking.h"

#include "analysis/rank.h"
#include "base/limits.h"

#include <math.h>

enum { TABLE_ROWS = 200 };

typedef struct {
    const Stacking *stacking;
    View *view;
    const double *weights;
    const GrowthPlan *plan; /* NULL if growth is not judged */
    const Tally *tallies;
} Work;

/* A biography has its five bands even if some are always empty. */
static GArray *list_candidates(const Work *work)
{
    const GArray *names = work->stacking->selection.groups->names;
    const TickyFigures *ticky = work->stacking->ticky;

    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (uint32_t group = 0; group < names->len; group++) {
        const Tally *tally = &work->tallies[group];
        Candidate candidate = {
            .series = {.name = g_array_index(names, Band, group),
                       .peak = tally->peak,
                       .mean = tally->mean,
                       .growth = tally->growth,
                       .deviation = sqrt(fmax(0, tally->square - tally->mean * tally->mean))},
            .group = group,
            .size = tally->mean};

        if (ticky != NULL) {
            candidate.series.ticky = ticky[group];
            candidate.series.total = tally->sum;
            candidate.size = (double)tally->sum;
        }
        if (tally->peak > 0 || work->view->origin.breakdown == BREAKDOWN_BIOGRAPHY ||
            candidate.series.ticky.entries + candidate.series.ticky.allocd > 0) {
            g_array_append_val(candidates, candidate);
        }
    }
    return candidates;
}

/* The remainder is what the shown bands leave of the total, so the stack is exact. */
static void add_remainder(const Work *work)
{
    View *view = work->view;
    uint64_t *values = g_memdup2(view->totals, view->count * sizeof *values);
    for (guint band = 0; band < view->bands->len; band++) {
        const uint64_t *shown = series_at(view->bands, band)->values;
        for (size_t i = 0; i < view->count; i++) {
            values[i] -= shown[i];
        }
    }
    const guint count = view->folded->len;
    const char *label = text_keep_printf(view->text, "%s %s", show_count(count).text,
                                         plural(count, "other", "others"));
    Series *remainder =
        view_add_band(view, view_plain_name(REMAINDER_KEY, label, NULL), values, work->weights);
    if (work->plan != NULL) {
        remainder->growth =
            growth_judge_values(work->plan, values, growth_yardstick(work->plan, view->totals));
        remainder->growth.growing &= view->growth.growing; /* or folding would change the verdict */
    }
    for (guint i = 0; i < count; i++) {
        const Series *folded = series_at(view->folded, i);
        remainder->total += folded->total;
        remainder->ticky.entries += folded->ticky.entries;
        remainder->ticky.allocd += folded->ticky.allocd;
    }
}

static void fill_bands(const Work *work, const GArray *candidates)
{
    View *view = work->view;
    g_autofree uint64_t **columns =
        g_new0(uint64_t *, work->stacking->selection.groups->names->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Series series = candidate->series;
        if (candidate->shown) {
            series.values = columns[candidate->group] = g_new0(uint64_t, view->count);
        }
        g_array_append_val(candidate->shown ? view->bands : view->folded, series);
    }
    pass_fill_columns(&work->stacking->selection, view, columns);
    if (view->folded->len > 0) {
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
        series.values = sparklines[candidate->group] = g_new0(uint64_t, SPARKLINE_POINTS);
        g_array_append_val(work->view->table, series);
    }
    pass_fill_sparklines(&work->stacking->selection, work->view, sparklines);
}

static GrowthCheck plan_growth(const Stacking *stacking, const View *view, GrowthPlan *plan)
{
    if (view->kind == CHART_TICKY || view->origin.breakdown == BREAKDOWN_ERA) {
        return GROWTH_NOT_APPLICABLE;
    }
    if (stacking->times_unreliable) {
        return GROWTH_NO_TIMES;
    }
    return growth_plan(plan, view->times, view->count) ? GROWTH_CHECKED : GROWTH_TOO_FEW;
}

static bool rank_and_fill(const Work *work, GError **error)
{
    View *view = work->view;
    const Query *query = work->stacking->query;
    g_autoptr(GArray) candidates = list_candidates(work);
    if (candidates->len == 0) {
        return error_set(error, ERROR_NO_DATA, "%s",
                         query->include != NULL || query->exclude != NULL
                             ? "the filter leaves no band; loosen --include or --exclude"
                             : "every sample in the window is empty; widen --from and --to");
    }
    const size_t shown = rank_candidates(candidates, query, view);
    if (shown * view->count > LIMIT_CELLS) {
        return error_set(
            error, ERROR_INPUT,
            "%s bands by %s samples is more than the limit of %s values; lower --bands",
            show_count(shown).text, show_count(view->count).text, show_count(LIMIT_CELLS).text);
    }
    view->band_count = candidates->len;
    fill_bands(work, candidates);
    if (query->table && view->kind == CHART_HEAP) {
        fill_table(work, candidates);
    }
    return true;
}

bool stacking_fill(const Stacking *stacking, View *view, GError **error)
{
    GrowthPlan plan;
    view->growth_check = plan_growth(stacking, view, &plan);
    const GrowthPlan *judged = view->growth_check == GROWTH_CHECKED ? &plan : NULL;
    g_autofree double *weights = view_weights(view);
    g_autofree Tally *tallies = pass_measure(&stacking->selection, view, weights, judged);
    view_measure_totals(view, weights);
    if (judged != NULL) {
        view->growth =
            growth_judge_values(judged, view->totals, growth_yardstick(judged, view->totals));
    }
    return rank_and_fill(&(Work){stacking, view, weights, judged, tallies}, error);
}
