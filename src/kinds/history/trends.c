#include "kinds/history/trends.h"

#include "analysis/compare/compare.h"
#include "analysis/compare/conditions.h"
#include "analysis/compare/noise.h"

#include <math.h>

static const double LEAST_CREEP = 0.03;

/* Only the last BLAMED_STEPS steps get a band, since finding one parses two lines in full. */
enum { BLAMED_STEPS = 200, SAME_STEP_LABELS = 1 };

static Band band_behind(const History *history, const BenchmarkTrend *trend, const Shift *shift,
                        GStringChunk *pool)
{
    g_autoptr(RunSummary) before = history_summary(history, trend_label(trend, shift->from)->first);
    g_autoptr(RunSummary) after = history_summary(history, trend_label(trend, shift->to)->first);
    g_autoptr(GArray) changes =
        shift->change > 0 ? summaries_changes(after, before) : summaries_changes(before, after);
    g_autoptr(GPtrArray) moved = changes_moved(changes, shift->measure, false);
    return moved->len > 0 ? band_keep(pool, &((const Change *)moved->pdata[0])->name) : (Band){0};
}

static int compare_places(const void *left, const void *right)
{
    return ORDER(((const Shift *)left)->to, ((const Shift *)right)->to);
}

/* Merges a step in the peak with a matching step in the mean, and keeps the larger of the two. */
static void merge_steps(GArray *steps)
{
    g_array_sort(steps, compare_places);
    Shift *all = &g_array_index(steps, Shift, 0);
    guint kept = 0;
    for (guint i = 0; i < steps->len; i++) {
        const bool same = kept > 0 && all[i].measure != all[kept - 1].measure &&
                          all[i].to <= all[kept - 1].to + SAME_STEP_LABELS &&
                          all[i].change * all[kept - 1].change > 0;
        if (!same || fabs(all[i].change) > fabs(all[kept - 1].change)) {
            all[same ? kept - 1 : kept++] = all[i];
        }
    }
    g_array_set_size(steps, kept);
}

/* Finds the steps in the labels from `from` up to `to`, which all have the measure. Creep is sought
 * only in a range that ends at the last label. */
static void find_shifts(const BenchmarkTrend *trend, Measure measure, size_t from, size_t to,
                        Movement *movement)
{
    g_autofree double *logs = g_new(double, to - from);
    for (size_t i = from; i < to; i++) {
        logs[i - from] = log_size(trend_label(trend, i)->size[measure]);
    }
    g_autoptr(GArray) steps = steps_find(logs, to - from);
    const Flips flips = flips_find(logs, to - from);
    if (flips.gap > movement->flips.gap) {
        movement->flips = flips;
    }
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        const Shift shift = {from + step->at - 1, from + step->at, measure,
                             .change = expm1(step->after - step->before)};
        if (flips.count == 0 || (logs[step->at] - logs[step->at - 1]) * shift.change > 0) {
            g_array_append_val(movement->steps, shift);
        }
    }
    const Creep creep = creep_find(logs, to - from, steps, 0, LEAST_CREEP);
    if (creep.rise > movement->creep.change && to == trend->labels->len && flips.count == 0) {
        movement->creep =
            (Shift){from + creep.from, from + creep.to, measure, .change = creep.rise};
    }
}

static void find_movement(const BenchmarkTrend *trend, Measure measure, Movement *movement)
{
    const Break *breaks = (const Break *)(const void *)trend->breaks->data;
    for (size_t from = 0, at = 0, next = 0; at <= trend->labels->len; at++) {
        const bool broken = next < trend->breaks->len && breaks[next].at == at;
        const bool absent =
            at == trend->labels->len || isnan(trend_label(trend, at)->size[measure]);
        if ((broken || absent) && at > from) {
            find_shifts(trend, measure, from, at, movement);
        }
        from = absent ? at + 1 : (broken ? at : from);
        next += broken;
    }
}

static char *setting_that_changed(const History *history, const HistoryRun *before,
                                  const HistoryRun *after)
{
    const bool recompiled =
        before->compiler != after->compiler && before->compiler != 0 && after->compiler != 0;
    if (before->method == after->method && !recompiled) {
        return NULL;
    }
    g_autoptr(RunSummary) one = history_summary(history, before);
    g_autoptr(RunSummary) other = history_summary(history, after);
    g_auto(Difference) difference = settings_difference(one, other);
    if (difference.of[1] != NULL) {
        return g_steal_pointer(&difference.of[1]);
    }
    return recompiled ? g_strconcat("GHC ", other->origin.ghc, NULL) : NULL;
}

static void blame_bands(const History *history, BenchmarkTrend *trend, GStringChunk *pool)
{
    GArray *steps = trend->heap.steps;
    for (guint i = steps->len - MIN(steps->len, (guint)BLAMED_STEPS); i < steps->len; i++) {
        Shift *step = &g_array_index(steps, Shift, i);
        step->band = band_behind(history, trend, step, pool);
    }
    if (trend->heap.creep.change > 0) {
        trend->heap.creep.band = band_behind(history, trend, &trend->heap.creep, pool);
    }
}

BenchmarkTrend trend_of(const History *history, const Benchmark *benchmark, GStringChunk *pool)
{
    BenchmarkTrend trend = {benchmark->name, .labels = history_by_label(benchmark->runs),
                            .breaks = g_array_new(FALSE, FALSE, sizeof(Break)),
                            .heap.steps = g_array_new(FALSE, FALSE, sizeof(Shift)),
                            .allocation.steps = g_array_new(FALSE, FALSE, sizeof(Shift))};
    g_autoptr(RunSummary) latest =
        history_summary(history, trend_label(&trend, trend.labels->len - 1)->first);
    trend.unit = text_keep(pool, latest->origin.value_unit);
    for (size_t i = 1; i < trend.labels->len; i++) {
        const Break change = {
            i, text_take(pool, setting_that_changed(history, trend_label(&trend, i - 1)->first,
                                                    trend_label(&trend, i)->first))};
        if (change.setting != NULL) {
            g_array_append_val(trend.breaks, change);
        }
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        find_movement(&trend, measure,
                      measure == MEASURE_ALLOCATION ? &trend.allocation : &trend.heap);
    }
    if (trend.heap.steps->len > 0) {
        merge_steps(trend.heap.steps);
    }
    blame_bands(history, &trend, pool);
    return trend;
}

void trend_clear(BenchmarkTrend *trend)
{
    g_array_unref(trend->labels);
    g_array_unref(trend->breaks);
    g_array_unref(trend->heap.steps);
    g_array_unref(trend->allocation.steps);
}
