#include "analysis/history/history_baseline.h"

#include "analysis/compare/conditions.h"
#include "analysis/compare/noise.h"
#include "analysis/history/steps.h"

#include <math.h>
#include <string.h>

enum {
    RECENT_LABELS = 50,
    CENTRE_RUNS = 5,
    MAX_RECENT_RUNS = 2000,
    ENOUGH_FOR_DRIFT = 8,
    ENOUGH_FOR_SLOPE = 4
};

/* The place of `label` among the history's labels, or their number if it is not there. */
static guint end_for(const History *history, const char *label)
{
    guint end = 0;
    const bool found = label != NULL &&
                       g_ptr_array_find_with_equal_func(history->labels, label, g_str_equal, &end);
    return found ? end : history->labels->len;
}

bool history_has_level(const History *history, const char *label)
{
    g_autoptr(GPtrArray) expected = history_expected(history, label, false);
    return expected->len > 0;
}

GPtrArray *history_expected(const History *history, const char *label, bool since_accepted)
{
    const guint end = end_for(history, label);
    g_autofree guint *past_last = g_new0(guint, history->benchmarks->len);
    guint first = 0;
    for (guint i = 0; i < history->benchmarks->len; i++) {
        const GArray *runs = ((const Benchmark *)history->benchmarks->pdata[i])->runs;
        for (guint at = 0; at < runs->len && g_array_index(runs, HistoryRun, at).label < end;
             at++) {
            const HistoryRun *run = &g_array_index(runs, HistoryRun, at);
            past_last[i] = run->label + 1;
            if (run->accepted || !since_accepted) {
                first = MAX(first, run->label);
            }
        }
    }
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < history->benchmarks->len; i++) {
        if (past_last[i] > first) {
            g_ptr_array_add(names, ((const Benchmark *)history->benchmarks->pdata[i])->name);
        }
    }
    return names;
}

/* The runs that can be a baseline, the oldest first. Those from a failure until the next pass are
 * left out, but a benchmark that has only ever failed is compared with its first run. */
static GArray *earlier_runs(const History *history, const HistoryQuestion *question)
{
    const Benchmark *benchmark = g_hash_table_lookup(history->by_name, question->name);
    const guint end = end_for(history, question->label);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(HistoryRun));
    bool red = false;
    for (guint i = 0; benchmark != NULL && i < benchmark->runs->len; i++) {
        const HistoryRun *run = &g_array_index(benchmark->runs, HistoryRun, i);
        red = runs->len > 0 && !run->accepted &&
              (run->failed || (red && (run->undecided || run->ungated)));
        if (run->label < end && !red) {
            g_array_append_vals(runs, run, 1);
        }
    }
    return runs;
}

RunSummary *history_latest(const History *history, const HistoryQuestion *question)
{
    g_autoptr(GArray) runs = earlier_runs(history, question);
    return runs->len > 0 ? history_summary(history, &g_array_index(runs, HistoryRun, runs->len - 1))
                         : NULL;
}

/* The last of the earlier runs that are whole, and were measured as `run` was. Those from before an
 * accepted change of settings do not count, even if the settings have changed back. */
static GArray *recent_runs(const History *history, const HistoryQuestion *question,
                           const RunSummary *run)
{
    g_autoptr(GArray) all = earlier_runs(history, question);
    GArray *recent = g_array_new(FALSE, FALSE, sizeof(HistoryRun));
    size_t labels = 0;
    for (guint i = all->len; i-- > 0 && all->len - i <= MAX_RECENT_RUNS;) {
        const HistoryRun *earlier = &g_array_index(all, HistoryRun, i);
        const bool fresh =
            recent->len == 0 || earlier->label != g_array_index(recent, HistoryRun, 0).label;
        if (fresh && labels == RECENT_LABELS) {
            break;
        }
        g_autoptr(RunSummary) summary = history_summary(history, earlier);
        if (run_shortfall(&summary->origin, summary->coverage) != NULL) {
            continue;
        }
        g_auto(Difference) difference = settings_difference(run, summary);
        if (difference.of[0] == NULL) {
            g_array_prepend_vals(recent, earlier, 1);
            labels += fresh;
        } else if (earlier->accepted) {
            break;
        }
    }
    if (run->by_live) {
        history_go_by_live(recent);
    }
    return recent;
}

/* The logarithms of the runs' sizes, each moved by the steps that came after it. Sets *level to the
 * first run after the last step. */
static double *on_last_level(const GArray *runs, const GArray *labels, Measure measure,
                             size_t *level)
{
    g_autofree double *medians = label_logs(labels, measure);
    g_autoptr(GArray) steps = steps_find(medians, labels->len);
    const HistoryRun *all = &g_array_index(runs, HistoryRun, 0);
    double *logs = g_new0(double, runs->len);
    for (guint i = 0; i < runs->len; i++) {
        logs[i] = log_size(all[i].size[measure]);
    }
    *level = 0;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        if (step->at + 1 == labels->len && step->after < step->before) {
            break; /* one low label may be luck */
        }
        *level = (size_t)(g_array_index(labels, LabelRuns, step->at).first - all);
        for (size_t at = 0; at < *level; at++) {
            logs[at] += step->after - step->before;
        }
    }
    return logs;
}

/* The standard deviation: from neighbours' differences if there are enough, to ignore a creep. */
static double spread_of(const double *logs, size_t count, bool paced)
{
    const double typical = deviation_along(logs, count);
    if (paced || values_drift(logs, count) ||
        (count >= ENOUGH_FOR_DRIFT && typical < NEGLIGIBLE_DEVIATION)) {
        return count > 2 ? typical : 0;
    }
    if (count < ENOUGH_FOR_SLOPE) {
        return deviation_of(logs, count);
    }
    g_autofree double *differences = g_new(double, count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        differences[i] = logs[i + 1] - logs[i];
    }
    const double unevenness = deviation_of(differences, count - 1) / G_SQRT2;
    return count >= ENOUGH_FOR_DRIFT || unevenness < NEGLIGIBLE_DEVIATION
               ? unevenness
               : deviation_of(logs, count);
}

/* True if at least one run in five has the figure of the run before, or if there are fewer than
 * ENOUGH_FOR_SLOPE runs. */
static bool repeats(const GArray *runs, Measure measure)
{
    size_t equal = 0;
    for (guint i = 1; i < runs->len; i++) {
        equal += fabs(log_size(g_array_index(runs, HistoryRun, i).size[measure]) -
                      log_size(g_array_index(runs, HistoryRun, i - 1).size[measure])) <
                 NEGLIGIBLE_DEVIATION / 10;
    }
    return runs->len < ENOUGH_FOR_SLOPE || 5 * equal >= runs->len;
}

/* Whether paced runs are free of noise. If threads or input varied, hardly any two would agree. A
 * mean that drifts while the peak repeats is put down to changes in the code. */
static bool repeats_exactly(const GArray *runs, const GArray *labels, Measure measure)
{
    g_autofree double *logs = label_logs(labels, measure);
    if (measure == MEASURE_ALLOCATION) {
        return repeats(runs, measure) || values_drift(logs, labels->len);
    }
    g_autofree double *means = label_logs(labels, MEASURE_MEAN);
    return repeats(runs, MEASURE_MEAN) ||
           (repeats(runs, MEASURE_PEAK) && values_drift(means, labels->len));
}

/* Fills reference->past with the labels from the last accepted one on, since accepting a build
 * restarts the creep. */
static void add_past(Reference *reference, const History *history, const GArray *labels)
{
    for (guint i = 0; i < labels->len; i++) {
        const LabelRuns *runs = &g_array_index(labels, LabelRuns, i);
        PastLabel past = {g_strdup(history->labels->pdata[runs->first->label]), {0}};
        memcpy(past.size, runs->size, sizeof past.size);
        for (size_t at = 0; at < runs->count; at++) {
            if (runs->first[at].accepted) {
                g_array_set_size(reference->past, 0);
            }
        }
        g_array_append_val(reference->past, past);
    }
}

static GArray *runs_with(const GArray *runs, Measure measure)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(HistoryRun));
    for (guint i = 0; i < runs->len; i++) {
        const HistoryRun *run = &g_array_index(runs, HistoryRun, i);
        g_array_append_vals(kept, run, isnan(run->size[measure]) ? 0U : 1U);
    }
    return kept;
}

/* A reference with the centre and noise of the latest level, in the measures from `from` up to
 * `to`, which share their steps. All the `runs` have those measures. */
static Reference *latest_level(const History *history, const GArray *runs, Measure from, Measure to,
                               bool paced)
{
    g_autoptr(GArray) labels = history_by_label(runs);
    const size_t last_label = g_array_index(labels, LabelRuns, labels->len - 1).count;
    const bool exact = paced && repeats_exactly(runs, labels, from);
    size_t first =
        runs->len - (exact ? last_label : MIN(runs->len, MAX((size_t)CENTRE_RUNS, last_label)));
    double noise[MEASURE_COUNT] = {0};
    for (Measure measure = from; !exact && measure < to; measure++) {
        size_t level = 0;
        g_autofree double *logs = on_last_level(runs, labels, measure, &level);
        first = MAX(first, level);
        noise[measure] = noise_of(spread_of(logs, runs->len, paced), runs->len);
    }
    g_autoptr(GPtrArray) latest = g_ptr_array_new_with_free_func((GDestroyNotify)summary_free);
    for (size_t i = first; i < runs->len; i++) {
        const HistoryRun *run = &g_array_index(runs, HistoryRun, i);
        g_ptr_array_set_size(latest, run->accepted ? 0 : (gint)latest->len);
        g_ptr_array_add(latest, history_summary(history, run));
    }
    Reference *reference = reference_of_repeats(latest, &(size_t){0});
    reference->runs = runs->len;
    memcpy(reference->noise, noise, sizeof noise);
    return reference;
}

/* Allocation does not depend on the timing of censuses, so it is always treated as paced. */
Reference *history_reference(const History *history, const HistoryQuestion *question,
                             const RunSummary *run)
{
    g_autoptr(GArray) runs = recent_runs(history, question, run);
    if (runs->len == 0) {
        return NULL;
    }
    g_autoptr(GArray) censused = runs_with(runs, MEASURE_PEAK);
    g_autoptr(GArray) counted = runs_with(runs, MEASURE_ALLOCATION);
    g_autoptr(Reference) allocation =
        counted->len > 0 ? latest_level(history, counted, MEASURE_ALLOCATION, MEASURE_COUNT, true)
                         : NULL;
    Reference *reference =
        censused->len > 0
            ? latest_level(history, censused, MEASURE_PEAK, MEASURE_ALLOCATION,
                           run->origin.paced && run->sampling_error[MEASURE_MEAN] == 0)
            : g_steal_pointer(&allocation);
    if (allocation != NULL) {
        reference->centre->size[MEASURE_ALLOCATION] = allocation->centre->size[MEASURE_ALLOCATION];
        reference->noise[MEASURE_ALLOCATION] = allocation->noise[MEASURE_ALLOCATION];
    }
    g_autoptr(GArray) labels = history_by_label(runs);
    add_past(reference, history, labels);
    return reference;
}
