#include "kinds/history/trends.h"

#include "analysis/compare/compare.h"
#include "analysis/history/steps.h"

#include <math.h>

static const double LEAST_CREEP = 0.03;

/* Finding a band means parsing two lines in full, so only the latest steps get one. */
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

/* A step in both the peak and the mean is one step. */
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

static void find_shifts(BenchmarkTrend *trend, Measure measure)
{
    g_autofree double *logs = label_logs(trend->labels, measure);
    g_autoptr(GArray) steps = steps_find(logs, trend->labels->len);
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        const Shift shift = {step->at - 1, step->at, measure,
                             .change = expm1(step->after - step->before)};
        g_array_append_val(trend->steps, shift);
    }
    const Creep creep = creep_find(logs, trend->labels->len, steps, 0, LEAST_CREEP);
    if (creep.rise > trend->creep.change) {
        trend->creep = (Shift){creep.from, creep.to, measure, .change = creep.rise};
    }
}

BenchmarkTrend trend_of(const History *history, const Benchmark *benchmark, GStringChunk *pool)
{
    BenchmarkTrend trend = {benchmark->name, .labels = history_by_label(benchmark->runs),
                            .steps = g_array_new(FALSE, FALSE, sizeof(Shift))};
    g_autoptr(RunSummary) latest =
        history_summary(history, trend_label(&trend, trend.labels->len - 1)->first);
    trend.unit = text_keep(pool, latest->origin.value_unit);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        find_shifts(&trend, measure);
    }
    if (trend.steps->len > 0) {
        merge_steps(trend.steps);
    }
    for (guint i = trend.steps->len - MIN(trend.steps->len, (guint)BLAMED_STEPS);
         i < trend.steps->len; i++) {
        Shift *step = &g_array_index(trend.steps, Shift, i);
        step->band = band_behind(history, &trend, step, pool);
    }
    if (trend.creep.change > 0) {
        trend.creep.band = band_behind(history, &trend, &trend.creep, pool);
    }
    return trend;
}

void trend_clear(BenchmarkTrend *trend)
{
    g_array_unref(trend->labels);
    g_array_unref(trend->steps);
}
