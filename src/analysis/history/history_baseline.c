#include "analysis/history/history_baseline.h"

#include "analysis/compare/compare.h"
#include "analysis/compare/noise.h"
#include "analysis/history/steps.h"

#include <math.h>

enum {
    RECENT_LABELS = 50,
    CENTRE_RUNS = 5,
    MAX_RECENT_RUNS = 2000,
    ENOUGH_FOR_DRIFT = 8,
    ENOUGH_FOR_SLOPE = 4
};

static bool measured_alike(const RunSummary *run, const RunSummary *earlier)
{
    return earlier->origin.state == STATE_COMPLETE && summaries_comparable(run, earlier, NULL) &&
           run->clock == earlier->clock && run->origin.paced == earlier->origin.paced &&
           g_str_equal(run->selection, earlier->selection);
}

/* Of HistoryRun, the oldest first. */
static GArray *recent_runs(const History *history, const Benchmark *benchmark,
                           const RunSummary *run, const char *label)
{
    GArray *recent = g_array_new(FALSE, FALSE, sizeof(HistoryRun));
    size_t labels = 0;
    for (guint i = benchmark->runs->len; i-- > 0 && benchmark->runs->len - i <= MAX_RECENT_RUNS;) {
        const HistoryRun *earlier = &g_array_index(benchmark->runs, HistoryRun, i);
        const bool fresh =
            recent->len == 0 || earlier->label != g_array_index(recent, HistoryRun, 0).label;
        if (fresh && labels == RECENT_LABELS) {
            break;
        }
        g_autoptr(RunSummary) summary = history_summary(history, earlier);
        if (g_strcmp0(history->labels->pdata[earlier->label], label) != 0 &&
            measured_alike(run, summary)) {
            g_array_prepend_vals(recent, earlier, 1);
            labels += fresh;
        }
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

/* Neighbours are compared where there are enough, so that a creep does not count as noise. */
static double spread_of(const double *logs, size_t count, bool paced)
{
    const double typical = deviation_along(logs, count);
    if (paced || (count >= ENOUGH_FOR_DRIFT && typical < NEGLIGIBLE_DEVIATION)) {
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

/* Paced runs repeat exactly unless threads or input vary, and then hardly any two would. */
static bool repeats_exactly(const GArray *runs)
{
    size_t equal = 0;
    for (guint i = 1; i < runs->len; i++) {
        const double *sizes = g_array_index(runs, HistoryRun, i).size;
        equal += fabs(log_size(sizes[MEASURE_MEAN]) -
                      log_size(g_array_index(runs, HistoryRun, i - 1).size[MEASURE_MEAN])) <
                 NEGLIGIBLE_DEVIATION / 10;
    }
    return runs->len < ENOUGH_FOR_SLOPE || 5 * equal >= runs->len;
}

static void add_past(Reference *reference, const History *history, const GArray *labels)
{
    for (guint i = 0; i < labels->len; i++) {
        const LabelRuns *runs = &g_array_index(labels, LabelRuns, i);
        PastLabel past = {g_strdup(history->labels->pdata[runs->first->label]),
                          {runs->size[MEASURE_PEAK], runs->size[MEASURE_MEAN]},
                          false};
        for (size_t at = 0; at < runs->count; at++) {
            past.failed |= runs->first[at].failed;
        }
        g_array_append_val(reference->past, past);
    }
}

Reference *history_reference(const History *history, const char *name, const RunSummary *run,
                             const char *label)
{
    const Benchmark *benchmark = g_hash_table_lookup(history->by_name, name);
    g_autoptr(GArray) runs = benchmark != NULL ? recent_runs(history, benchmark, run, label) : NULL;
    if (runs == NULL || runs->len == 0) {
        return NULL;
    }
    g_autoptr(GArray) labels = history_by_label(runs);
    const size_t last_label = g_array_index(labels, LabelRuns, labels->len - 1).count;
    size_t first = runs->len - MIN(runs->len, MAX((size_t)CENTRE_RUNS, last_label));
    const bool paced = run->origin.paced && run->clock == CLOCK_ALLOCATION;
    const bool exact = paced && repeats_exactly(runs);
    first = exact ? runs->len - last_label : first;
    double noise[MEASURE_COUNT] = {0};
    for (Measure measure = 0; !exact && measure < MEASURE_COUNT; measure++) {
        size_t level = 0;
        g_autofree double *logs = on_last_level(runs, labels, measure, &level);
        first = MAX(first, level);
        noise[measure] = noise_of(spread_of(logs, runs->len, paced), runs->len);
    }
    g_autoptr(GPtrArray) latest = g_ptr_array_new_with_free_func((GDestroyNotify)summary_free);
    for (size_t i = first; i < runs->len; i++) {
        g_ptr_array_add(latest, history_summary(history, &g_array_index(runs, HistoryRun, i)));
    }
    size_t typical = 0;
    Reference *reference = reference_of_repeats(latest, &typical);
    reference->runs = runs->len;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        reference->noise[measure] = noise[measure];
    }
    add_past(reference, history, labels);
    return reference;
}
