#include "analysis/stacking.h"

#include "analysis/rank.h"
#include "base/limits.h"

#include <math.h>

enum { TABLE_ROWS = 200 };

typedef struct {
    uint64_t peak, sum; /* the sum is only used for ticky, where it cannot wrap */
    double mean, square;
    bool present;
} Tally;

typedef struct {
    const Stacking *stacking;
    View *view;
    const double *weights;
    GrowthPlan plan;

    Tally *tallies; /* by group, as are the next three */
    Floors *floors;
    uint64_t **columns; /* the values of those that are shown */
    uint64_t **sparklines;

    bool merging;
    uint32_t *merged_place; /* 1 + a group's index in `merged`, or 0 */
    Entry *merged;
} Work;

/* Rewrites a row in terms of groups. */
static const Entry *merge_row(Work *work, const Entry *entries, size_t *count)
{
    if (!work->merging) {
        return entries;
    }
    size_t used = 0;
    for (size_t i = 0; i < *count; i++) {
        const uint32_t group = work->stacking->groups->of_band[entries[i].band];
        if (group == NO_GROUP) {
            continue;
        }
        if (work->merged_place[group] == 0) {
            work->merged[used++] = (Entry){group, 0};
            work->merged_place[group] = (uint32_t)used;
        }
        work->merged[work->merged_place[group] - 1].value += entries[i].value;
    }
    for (size_t i = 0; i < used; i++) {
        work->merged_place[work->merged[i].band] = 0;
    }
    *count = used;
    return work->merged;
}

static void measure_row(void *context, size_t row, const Entry *entries, size_t count)
{
    Work *work = context;
    const size_t index = row - work->stacking->first_row;
    const double weight = work->weights[index];
    const int stretch =
        work->view->growth_check == GROWTH_CHECKED ? growth_stretch(&work->plan, index) : -1;
    entries = merge_row(work, entries, &count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        Tally *tally = &work->tallies[entries[i].band];
        const uint64_t value = entries[i].value;
        const double real = (double)(int64_t)value;
        total += value;
        tally->present = true;
        tally->peak = MAX(tally->peak, value);
        tally->sum += value;
        tally->mean += weight * real;
        tally->square += weight * real * real;
        if (stretch >= 0) {
            floors_note(&work->floors[entries[i].band], stretch, value);
        }
    }
    work->view->totals[index] = total;
}

static void fill_row(void *context, size_t row, const Entry *entries, size_t count)
{
    Work *work = context;
    const size_t index = row - work->stacking->first_row;
    entries = merge_row(work, entries, &count);
    for (size_t i = 0; i < count; i++) {
        if (work->columns[entries[i].band] != NULL) {
            work->columns[entries[i].band][index] += entries[i].value;
        }
    }
}

/* A census covers the points that are nearer to it than to its neighbours; the highest wins. */
static void sketch_row(void *context, size_t row, const Entry *entries, size_t count)
{
    Work *work = context;
    const View *view = work->view;
    const size_t index = row - work->stacking->first_row;
    const size_t last = view->count - 1;
    const double span = view->times[last] - view->times[0];
    size_t first_point = 0;
    size_t last_point = SPARKLINE_POINTS - 1;
    if (span > 0) {
        const double scale = (SPARKLINE_POINTS - 1) / (2 * span);
        const double here = view->times[index] - 2 * view->times[0];
        first_point = (size_t)lround((here + view->times[index > 0 ? index - 1 : 0]) * scale);
        last_point = (size_t)lround((here + view->times[MIN(index + 1, last)]) * scale);
    }
    entries = merge_row(work, entries, &count);
    for (size_t i = 0; i < count; i++) {
        uint64_t *line = work->sparklines[entries[i].band];
        for (size_t at = first_point; line != NULL && at <= MIN(last_point, SPARKLINE_POINTS - 1U);
             at++) {
            line[at] = MAX(line[at], entries[i].value);
        }
    }
}

static void visit(Work *work, RowVisitor visitor)
{
    const size_t first = work->stacking->first_row;
    samples_visit(work->stacking->samples, first, first + work->view->count, visitor, work);
}

static double yardstick_of(const Work *work)
{
    return work->view->growth_check == GROWTH_CHECKED
               ? growth_yardstick(&work->plan, work->view->totals)
               : 0;
}

static GArray *list_candidates(const Work *work)
{
    const GArray *names = work->stacking->groups->names;
    const TickyFigures *ticky = work->stacking->ticky;
    const double yardstick = yardstick_of(work);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (uint32_t group = 0; group < names->len; group++) {
        const Tally *tally = &work->tallies[group];
        Candidate candidate = {
            .series = {.name = g_array_index(names, Band, group),
                       .peak = tally->peak,
                       .mean = tally->mean,
                       .deviation = sqrt(fmax(0, tally->square - tally->mean * tally->mean))},
            .group = group,
            .size = tally->mean};
        if (work->view->growth_check == GROWTH_CHECKED) {
            candidate.series.growth = growth_judge(&work->plan, &work->floors[group], yardstick);
        }
        if (ticky != NULL) {
            candidate.series.ticky = ticky[group];
            candidate.series.total = tally->sum;
            candidate.size = (double)tally->sum;
        }
        if (tally->present || candidate.series.ticky.entries + candidate.series.ticky.allocd > 0) {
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
    if (view->growth_check == GROWTH_CHECKED) {
        remainder->growth = growth_judge_values(&work->plan, values, yardstick_of(work));
    }
    for (guint i = 0; i < count; i++) {
        const Series *folded = series_at(view->folded, i);
        remainder->total += folded->total;
        remainder->ticky.entries += folded->ticky.entries;
        remainder->ticky.allocd += folded->ticky.allocd;
    }
}

static void fill_bands(Work *work, const GArray *candidates)
{
    View *view = work->view;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Series series = candidate->series;
        if (candidate->shown) {
            series.values = work->columns[candidate->group] = g_new0(uint64_t, view->count);
        }
        g_array_append_val(candidate->shown ? view->bands : view->folded, series);
    }
    visit(work, fill_row);
    if (view->folded->len > 0) {
        add_remainder(work);
    }
}

static void fill_table(Work *work, GArray *candidates)
{
    g_autofree uint64_t **sparklines = g_new0(uint64_t *, work->stacking->groups->names->len);
    g_array_sort(candidates, rank_compare_sizes);
    for (guint i = 0; i < MIN(candidates->len, (guint)TABLE_ROWS); i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Series series = candidate->series;
        series.values = sparklines[candidate->group] = g_new0(uint64_t, SPARKLINE_POINTS);
        g_array_append_val(work->view->table, series);
    }
    work->sparklines = sparklines;
    visit(work, sketch_row);
    work->sparklines = NULL;
}

static GrowthCheck plan_growth(Work *work)
{
    const View *view = work->view;
    if (view->kind == CHART_TICKY || view->origin.breakdown == BREAKDOWN_ERA ||
        view->clock.kind == CLOCK_CENSUS) {
        return GROWTH_NOT_APPLICABLE;
    }
    return growth_plan(&work->plan, view->times, view->count) ? GROWTH_CHECKED : GROWTH_TOO_FEW;
}

static bool rank_and_fill(Work *work, GError **error)
{
    View *view = work->view;
    const Query *query = work->stacking->query;
    g_autoptr(GArray) candidates = list_candidates(work);
    if (candidates->len == 0) {
        return fail(error, ERROR_NO_DATA, "%s",
                    query->include != NULL || query->exclude != NULL
                        ? "the filter leaves no band; loosen --include or --exclude"
                        : "every sample in the window is empty; widen --from and --to");
    }
    const size_t shown = rank_candidates(candidates, query, view);
    if (shown * view->count > LIMIT_CELLS) {
        return fail(error, ERROR_INPUT,
                    "%s bands by %s samples is more than the limit of %s values; lower --bands",
                    show_count(shown).text, show_count(view->count).text,
                    show_count(LIMIT_CELLS).text);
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
    const Query *query = stacking->query;
    const size_t groups = stacking->groups->names->len;
    g_autofree double *weights = view_weights(view);
    g_autofree Tally *tallies = g_new0(Tally, groups);
    g_autofree Floors *floors = g_new0(Floors, groups);
    g_autofree uint64_t **columns = g_new0(uint64_t *, groups);
    g_autofree uint32_t *merged_place = g_new0(uint32_t, groups);
    g_autofree Entry *merged = g_new(Entry, groups);
    Work work = {.stacking = stacking,
                 .view = view,
                 .weights = weights,
                 .tallies = tallies,
                 .floors = floors,
                 .columns = columns,
                 .merging = view->grouping != GROUP_NONE || query->include != NULL ||
                            query->exclude != NULL,
                 .merged_place = merged_place,
                 .merged = merged};
    view->growth_check = plan_growth(&work);
    visit(&work, measure_row);
    view_measure_totals(view, weights);
    return rank_and_fill(&work, error);
}
