#include "run/inputs/baseline.h"

#include "analysis/compare/summarise.h"
#include "analysis/gates/increase_gate.h"
#include "analysis/history/history_baseline.h"
#include "run/inputs/names.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    RunSummary *summary;
    Sketch *sketch;
    GPtrArray *warnings; /* from reading it */
} PastRun;

struct Baselines {
    const Plan *plan;
    GPtrArray *runs;    /* of PastRun, for every input */
    GPtrArray *folders; /* of arrays of paths, each in order */
    GPtrArray *files;   /* all those paths */
    GPtrArray *histories;
};

static void free_past_run(void *pointer)
{
    PastRun *run = pointer;
    summary_free(run->summary);
    g_clear_pointer(&run->sketch, sketch_free);
    g_ptr_array_unref(run->warnings);
    g_free(run);
}

/* Of the kind that is drawn; NULL if the input cannot give that. */
static Sketch *sketch_of_past(const Plan *plan, Input *input, Chart measured)
{
    if (measured.kind == plan->kind) {
        return plan_shares_bands(plan, measured.kind, measured.answer)
                   ? input_wide_sketch(input, plan, measured)
                   : chart_sketch(measured, &plan->look, 2);
    }
    g_autoptr(Answer) answer =
        input->profile != NULL ? input_answer(input, plan->kind, &plan->query, NULL) : NULL;
    if (answer == NULL) {
        return NULL;
    }
    answer->name = measured.answer->name;
    return chart_sketch(chart_unjudged(plan->kind, answer), &plan->look, 2);
}

/* A log is put to the same question as the inputs. JSON is the answer to an earlier one. */
static bool add_past_run(GPtrArray *runs, const Plan *plan, Input *input, GError **error)
{
    const Chart chart =
        input_measured(input, plan, input->profile != NULL ? &plan->query : NULL, error);
    g_autoptr(Answer) answer = chart.answer;
    if (answer == NULL) {
        return false;
    }
    if (plan->gates.strict && answer->origin.state != STATE_COMPLETE) {
        return error_set(error, ERROR_INPUT,
                         "the baseline is %s, which --strict forbids; record it again",
                         input_state_name(answer->origin.state));
    }
    answer->name = plan_name(plan, plan->inputs->len);
    const PastRun run = {answer_summary(answer), sketch_of_past(plan, input, chart),
                         g_ptr_array_ref(answer->warnings)};
    g_ptr_array_add(runs, g_memdup2(&run, sizeof run));
    return runs->len == 1 ||
           summaries_comparable(run.summary, ((const PastRun *)runs->pdata[0])->summary, error);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool add_folder(Baselines *baselines, const char *path, GError **error)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, error);
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_add(baselines->folders, files);
    for (const char *name = NULL;
         directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *stem = names_stem(name);
        if (!g_str_equal(stem, name) && name[0] != '.') {
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
            g_ptr_array_add(baselines->files, files->pdata[files->len - 1]);
        }
    }
    g_ptr_array_sort(files, compare_paths);
    return directory != NULL;
}

/* A history has no run yet, the first time. */
static bool is_empty_history(const Plan *plan, const char *path)
{
    GStatBuf file;
    return (g_strcmp0(path, plan->history_file) == 0 || g_str_has_suffix(path, ".jsonl")) &&
           (g_stat(path, &file) != 0 || file.st_size == 0);
}

static bool add_baseline(Baselines *baselines, const char *path, GPtrArray *messages,
                         GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return add_folder(baselines, path, error);
    }
    if (is_empty_history(baselines->plan, path)) {
        return true;
    }
    g_autoptr(Input) input = input_read(baselines->plan, path, NULL, error);
    const GPtrArray *warnings = NULL;
    if (input != NULL && input->history != NULL) {
        warnings = input->history->warnings;
        g_ptr_array_add(baselines->histories, g_steal_pointer(&input->history));
    } else if (input != NULL && add_past_run(baselines->runs, baselines->plan, input, error)) {
        warnings = ((const PastRun *)baselines->runs->pdata[baselines->runs->len - 1])->warnings;
    }
    for (guint i = 0; warnings != NULL && i < warnings->len; i++) {
        messages_warn(messages, path, warnings->pdata[i]);
    }
    return warnings != NULL;
}

Baselines *baselines_load(const Plan *plan, GPtrArray *messages)
{
    g_autoptr(Baselines) baselines = g_new(Baselines, 1);
    *baselines = (Baselines){plan, g_ptr_array_new_with_free_func(free_past_run),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                             g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func((GDestroyNotify)history_free)};
    for (guint i = 0; i < plan->baselines->len; i++) {
        GError *error = NULL;
        if (!add_baseline(baselines, plan->baselines->pdata[i], messages, &error)) {
            messages_take_error(messages, plan->baselines->pdata[i], &error);
            return NULL;
        }
    }
    return g_steal_pointer(&baselines);
}

void baselines_free(Baselines *baselines)
{
    g_ptr_array_unref(baselines->runs);
    g_ptr_array_unref(baselines->folders);
    g_ptr_array_unref(baselines->files);
    g_ptr_array_unref(baselines->histories);
    g_free(baselines);
}

const GPtrArray *baselines_files(const Baselines *baselines)
{
    return baselines->files;
}

/* As --chart all writes it, a heap's JSON has the kind in its name. */
static char *benchmark_in(const char *path)
{
    char *stem = names_stem(path);
    char *dot = strrchr(stem, '.');
    if (dot != NULL && kind_named(dot + 1) == DEFAULT_KIND) {
        *dot = '\0';
    }
    return stem;
}

/* A directory may also hold overviews, and the JSON of other charts. */
static bool holds_a_run(const Plan *plan, const char *path)
{
    g_autoptr(Input) input =
        strstr(path, ".json") != NULL ? input_read(plan, path, NULL, NULL) : NULL;
    return strstr(path, ".json") == NULL || (input != NULL && input->stored_kind == DEFAULT_KIND);
}

GPtrArray *baselines_missing(const Baselines *baselines, const GPtrArray *names)
{
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        g_hash_table_add(seen, names->pdata[i]);
    }
    for (guint i = 0; i < baselines->files->len; i++) {
        g_autofree char *name = benchmark_in(baselines->files->pdata[i]);
        if (!g_hash_table_contains(seen, name) &&
            holds_a_run(baselines->plan, baselines->files->pdata[i])) {
            g_hash_table_add(seen, name);
            g_ptr_array_add(missing, g_steal_pointer(&name));
        }
    }
    for (guint i = 0; i < baselines->histories->len; i++) {
        const History *history = baselines->histories->pdata[i];
        for (guint at = 0; at < history->benchmarks->len; at++) {
            const Benchmark *benchmark = history->benchmarks->pdata[at];
            const guint last =
                g_array_index(benchmark->runs, HistoryRun, benchmark->runs->len - 1).label;
            const bool previous =
                last + 1 == history->labels->len &&
                g_strcmp0(history->labels->pdata[last], baselines->plan->label) != 0;
            if (previous && g_hash_table_add(seen, benchmark->name)) {
                g_ptr_array_add(missing, g_strdup(benchmark->name));
            }
        }
    }
    g_ptr_array_sort(missing, compare_paths);
    return missing;
}

/* Of the files with the run's name: JSON, or else a log of the run's own format. */
static const char *match_in(const GPtrArray *files, const char *const *names, InputFormat format)
{
    const char *best = NULL;
    int best_rank = 0;
    for (; best == NULL && *names != NULL; names++) {
        for (guint i = 0; i < files->len; i++) {
            const char *path = files->pdata[i];
            g_autofree char *name = strstr(path, *names) != NULL ? benchmark_in(path) : NULL;
            if (name == NULL || strcmp(name, *names) != 0) {
                continue;
            }
            const char *ending = g_strrstr(path, name) + strlen(name);
            const int rank = 1 + 2 * (strstr(ending, "json") != NULL) +
                             (strstr(ending, input_format_name(format)) != NULL);
            best = rank > best_rank ? path : best;
            best_rank = MAX(best_rank, rank);
        }
    }
    return best;
}

static bool read_matches(Baseline *baseline, const Baselines *baselines, const char *const *names,
                         InputFormat format, GError **error)
{
    for (guint i = 0; i < baselines->folders->len; i++) {
        const char *path = match_in(baselines->folders->pdata[i], names, format);
        g_autoptr(Input) input =
            path != NULL ? input_read(baselines->plan, path, NULL, error) : NULL;
        if (path != NULL &&
            (input == NULL || !add_past_run(baseline->runs, baselines->plan, input, error))) {
            g_prefix_error(error, "its baseline %s: ", path);
            return false;
        }
    }
    return true;
}

static void refer_to_runs(Baseline *baseline, const GPtrArray *shared, Answer *answer)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GPtrArray) summaries = g_ptr_array_new();
    g_ptr_array_extend(runs, (GPtrArray *)shared, NULL, NULL);
    g_ptr_array_extend(runs, baseline->runs, NULL, NULL);
    for (guint i = 0; i < runs->len; i++) {
        const PastRun *run = runs->pdata[i];
        g_ptr_array_add(summaries, run->summary);
        if (!g_str_equal(run->summary->file, answer->file)) {
            warnings_copy(answer->warnings, run->warnings, NULL);
        }
    }
    if (runs->len > 0) {
        size_t typical = 0;
        baseline->reference = reference_of_repeats(summaries, &typical);
        baseline->sketch = ((const PastRun *)runs->pdata[typical])->sketch;
    }
}

static void give_up(Baseline *baseline, Answer *answer, WarningCode code,
                    const char *const *details)
{
    answer_warn(answer, code, details);
    baseline->uncompared = warning_text(answer->warnings->pdata[answer->warnings->len - 1]);
    baseline->unusable = code != WARNING_BENCHMARK_NEW && code != WARNING_NO_BASELINE;
}

static void explain_no_reference(Baseline *baseline, const Baselines *baselines,
                                 const HistoryQuestion *question, Answer *answer)
{
    WarningCode code =
        baselines->plan->baselines->len > 0 ? WARNING_BENCHMARK_NEW : WARNING_NO_BASELINE;
    char *settings[2] = {NULL, NULL};
    for (guint i = 0; code == WARNING_BENCHMARK_NEW && i < baselines->histories->len; i++) {
        const History *history = baselines->histories->pdata[i];
        g_autoptr(RunSummary) latest = history_latest(history, question);
        g_autoptr(RunSummary) run = answer_summary(answer);
        if (latest != NULL) {
            code = history_settings_differ((const RunSummary *[]){latest, run}, settings)
                       ? WARNING_MEASURED_OTHERWISE
                       : WARNING_BASELINE_PARTIAL;
        } else if (history->labels->len == 0 && history->warnings->len > 0) {
            code = WARNING_BASELINE_UNREADABLE;
        }
    }
    give_up(baseline, answer, code, DETAILS(question->name, settings[0], settings[1]));
    g_free(settings[0]);
    g_free(settings[1]);
}

bool baseline_compare(Baseline *baseline, const Baselines *baselines, const char *const *names,
                      Answer *answer, GError **error)
{
    baseline->runs = g_ptr_array_new_with_free_func(free_past_run);
    if (!read_matches(baseline, baselines, names, answer->origin.format, error)) {
        return false;
    }
    refer_to_runs(baseline, baselines->runs, answer);
    const Gates *gates = &baselines->plan->gates;
    const HistoryQuestion question = {names[0], baselines->plan->label, gates->until_accepted};
    for (guint i = 0; baseline->reference == NULL && i < baselines->histories->len; i++) {
        g_autoptr(RunSummary) run = answer_summary(answer);
        baseline->reference = history_reference(baselines->histories->pdata[i], &question, run);
    }
    if (baseline->reference == NULL) {
        explain_no_reference(baseline, baselines, &question, answer);
        return true;
    }
    baseline->comparison = answer_compare(answer, baseline->reference, error);
    if (baseline->comparison != NULL && gates->limit_increase &&
        !increase_has_figure(gates, baseline->comparison)) {
        give_up(baseline, answer, WARNING_NO_FIGURE, DETAILS(names[0]));
    }
    return baseline->comparison != NULL;
}

void baseline_clear(Baseline *baseline)
{
    g_clear_pointer(&baseline->comparison, comparison_free);
    g_clear_pointer(&baseline->uncompared, g_free);
    g_clear_pointer(&baseline->reference, reference_free);
    g_clear_pointer(&baseline->runs, g_ptr_array_unref);
}
