#include "run/inputs/baselines.h"

#include "analysis/compare/summarise.h"
#include "analysis/history/history_baseline.h"
#include "base/guard.h"
#include "run/inputs/names.h"
#include "run/inputs/recognise.h"

#include <glib/gstdio.h>
#include <string.h>

static void free_past_run(void *pointer)
{
    PastRun *run = pointer;
    summary_free(run->summary);
    g_clear_pointer(&run->sketch, sketch_free);
    g_ptr_array_unref(run->warnings);
    g_free(run->path);
    g_bytes_unref(run->page_run);
    g_free(run);
}

static Input *read_past(const Baselines *baselines, const char *path, GError **error)
{
    return input_read(plan_reading(baselines->plan, baselines->query), path, NULL, error);
}

/* Sketches a baseline as the kind of chart that is drawn; NULL if the input cannot give that. */
static Sketch *sketch_of_past(const Baselines *baselines, Input *input, Chart measured)
{
    const Plan *plan = baselines->plan;
    if (measured.kind == plan->charts.kind) {
        return plan_shares_bands(plan, measured.kind, measured.answer)
                   ? input_wide_sketch(input, baselines->query, &plan->pictures.look, measured)
                   : chart_sketch(measured, &plan->pictures.look, 2);
    }
    g_autoptr(Answer) answer = input->profile != NULL
                                   ? input_answer(input, plan->charts.kind, baselines->query, NULL)
                                   : NULL;
    if (answer == NULL) {
        return NULL;
    }
    answer->name = measured.answer->name;
    return chart_sketch(chart_unjudged(plan->charts.kind, answer), &plan->pictures.look, 2);
}

/* Adds an input to `runs`. A log is asked the same query as the inputs; JSON is taken as it is. */
static bool add_past_run(GPtrArray *runs, const Baselines *baselines, Input *input, GError **error)
{
    const Plan *plan = baselines->plan;
    const bool is_log = input->profile != NULL;
    const Chart chart = input_measured(input, plan, is_log ? baselines->query : NULL, error);
    g_autoptr(Answer) answer = chart.answer;
    if (answer == NULL) {
        return false;
    }
    if (plan->judging.gates.strict && answer->origin.state != STATE_COMPLETE) {
        return error_set(error, ERROR_INPUT,
                         "the baseline is %s, which --strict forbids; record it again",
                         input_state_name(answer->origin.state));
    }
    answer->name = inputs_name(&plan->inputs, plan->inputs.paths->len);
    const PastRun run = {answer_summary(answer),
                         sketch_of_past(baselines, input, chart),
                         g_ptr_array_ref(answer->warnings),
                         g_strdup(input->file),
                         is_log ? input_page_run(input, plan, baselines->query, chart) : NULL,
                         is_log};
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

/* True if `path` is a missing or empty history that should not stop the run, as before the first
 * build: either a gate will report it, or this build will create it. */
static bool is_history_to_come(const JudgingPlan *judging, const char *path)
{
    GStatBuf file;
    const bool exists = g_stat(path, &file) == 0;
    if (exists && (file.st_size > 0 || !S_ISREG(file.st_mode))) {
        return false;
    }
    const Gates *gates = &judging->gates;
    return g_strcmp0(path, judging->history_file) == 0 ||
           (g_str_has_suffix(path, ".jsonl") &&
            (exists || gates->limit_increase || gates->require_baseline || gates->accept));
}

static bool add_baseline(Baselines *baselines, const char *path, GPtrArray *messages,
                         GError **error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return add_folder(baselines, path, error);
    }
    if (is_history_to_come(&baselines->plan->judging, path)) {
        return true;
    }
    g_autoptr(Input) input = read_past(baselines, path, error);
    const GPtrArray *warnings = NULL;
    if (input != NULL && input->history != NULL) {
        warnings = input->history->warnings;
        g_ptr_array_add(baselines->histories, g_steal_pointer(&input->history));
    } else if (input != NULL && input->stored != NULL && input->stored_kind->set_against != NULL) {
        g_clear_pointer(&baselines->earlier.answer, answer_free);
        baselines->earlier = chart_unjudged(input->stored_kind, g_steal_pointer(&input->stored));
        warnings = baselines->earlier.answer->warnings;
    } else if (input != NULL && add_past_run(baselines->runs, baselines, input, error)) {
        warnings = ((const PastRun *)baselines->runs->pdata[baselines->runs->len - 1])->warnings;
    }
    for (guint i = 0; warnings != NULL && i < warnings->len; i++) {
        messages_warn(messages, path, warnings->pdata[i]);
    }
    return warnings != NULL;
}

Baselines *baselines_load(const Plan *plan, const Query *query, GPtrArray *messages)
{
    g_autoptr(Baselines) baselines = g_new(Baselines, 1);
    *baselines = (Baselines){plan,
                             query,
                             g_ptr_array_new_with_free_func(free_past_run),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                             g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func((GDestroyNotify)history_free),
                             .earlier = {0}};
    for (guint i = 0; i < plan->judging.baselines->len; i++) {
        GError *error = NULL;
        if (!add_baseline(baselines, plan->judging.baselines->pdata[i], messages, &error)) {
            messages_take_error(messages, plan->judging.baselines->pdata[i], &error);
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
    g_clear_pointer(&baselines->earlier.answer, answer_free);
    g_free(baselines);
}

/* Returns the benchmark that a file is for, without the ".heap" that --chart all adds to JSON. */
static char *benchmark_in(const char *path)
{
    char *stem = names_stem(path);
    char *dot = strrchr(stem, '.');
    const ChartKind *kind = dot != NULL ? kind_named(dot + 1) : NULL;
    if (kind != NULL && kind->is_gated) {
        *dot = '\0';
    }
    return stem;
}

/* True if `path` is a log or the JSON of a heap chart, rather than a history or other JSON. */
static bool holds_a_run(const Baselines *baselines, const char *path)
{
    const FileFormat format = recognise_file(path);
    g_autoptr(Input) input = format == FILE_JSON ? read_past(baselines, path, NULL) : NULL;
    return file_format_is_log(format) || (input != NULL && input->stored_kind->is_gated);
}

/* How well a file serves as the baseline of a run in `format`; 0 if not at all. A file that cannot
 * be read ranks lowest, but can still be picked, so that its fault is reported. */
static int rank_as_baseline(FileFormat file, InputFormat format)
{
    if (file == FILE_JSON) {
        return 4;
    }
    if (file_format_is_log(file)) {
        return log_format(file) == format ? 3 : 2;
    }
    return file == FILE_RESIDENT ? 0 : 1;
}

/* Picks the best of `files` for the benchmark `name`; NULL if there is none. */
static const char *file_named(const GPtrArray *files, const char *name, InputFormat format)
{
    const char *best = NULL;
    int best_rank = 0;
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *benchmark = benchmark_in(files->pdata[i]);
        const int rank = g_str_equal(benchmark, name)
                             ? rank_as_baseline(recognise_file(files->pdata[i]), format)
                             : 0;
        if (rank > best_rank) {
            best = files->pdata[i];
            best_rank = rank;
        }
    }
    return best;
}

GPtrArray *baselines_read_named(const Baselines *baselines, const char *const *names,
                                InputFormat format, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(free_past_run);
    for (guint i = 0; i < baselines->folders->len; i++) {
        const char *path = NULL;
        for (const char *const *name = names; path == NULL && *name != NULL; name++) {
            path = file_named(baselines->folders->pdata[i], *name, format);
        }
        if (path == NULL) {
            continue;
        }
        g_autoptr(Input) input = read_past(baselines, path, error);
        if (input == NULL || !add_past_run(runs, baselines, input, error)) {
            g_prefix_error(error, "its baseline %s: ", path);
            return NULL;
        }
    }
    return g_steal_pointer(&runs);
}

bool baselines_folder_holds(const Baselines *baselines, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const GPtrArray *given = baselines->plan->judging.baselines;
    bool holds = false;
    for (guint i = 0; i < given->len; i++) {
        holds |= !g_str_equal(path, "-") && files_are_one(given->pdata[i], folder);
    }
    g_autofree char *name = benchmark_in(path);
    for (guint i = 0; !holds && i < baselines->folders->len; i++) {
        const GPtrArray *files = baselines->folders->pdata[i];
        for (InputFormat format = 0; format < INPUT_FORMAT_COUNT; format++) {
            const char *namesake = file_named(files, name, format);
            holds |= namesake != NULL && files_are_one(namesake, path);
        }
    }
    return holds;
}

bool baselines_have_level(const Baselines *baselines)
{
    bool found = baselines->runs->len > 0;
    for (guint i = 0; !found && i < baselines->histories->len; i++) {
        found = history_has_level(baselines->histories->pdata[i], baselines->plan->judging.label);
    }
    for (guint i = 0; !found && i < baselines->files->len; i++) {
        found = holds_a_run(baselines, baselines->files->pdata[i]);
    }
    return found;
}

GPtrArray *baselines_missing(const Baselines *baselines, const GPtrArray *names)
{
    const Plan *plan = baselines->plan;
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++) {
        g_hash_table_add(seen, names->pdata[i]);
    }
    for (guint i = 0; i < baselines->files->len; i++) {
        g_autofree char *name = benchmark_in(baselines->files->pdata[i]);
        if (!g_hash_table_contains(seen, name) &&
            holds_a_run(baselines, baselines->files->pdata[i])) {
            g_hash_table_add(seen, name);
            g_ptr_array_add(missing, g_steal_pointer(&name));
        }
    }
    for (guint i = 0; i < baselines->histories->len; i++) {
        g_autoptr(GPtrArray) expected = history_expected(
            baselines->histories->pdata[i], plan->judging.label, plan->judging.gates.strict);
        for (guint at = 0; at < expected->len; at++) {
            if (!g_hash_table_contains(seen, expected->pdata[at])) {
                g_hash_table_add(seen, expected->pdata[at]);
                g_ptr_array_add(missing, g_strdup(expected->pdata[at]));
            }
        }
    }
    g_ptr_array_sort(missing, compare_paths);
    return missing;
}

static Method method_of(const RunSummary *run, bool is_log)
{
    if (run == NULL || !summary_has(run, MEASURE_PEAK)) {
        return (Method){.known = false};
    }
    return (Method){true, run->origin.paced, run->origin.pace, is_log, run->clock};
}

/* Returns the method of the latest run of `name`. This build's runs count too, so that all its
 * repeats have the same pace. */
static Method method_in_history(const History *history, const char *name)
{
    g_autoptr(RunSummary) latest = history_latest(history, &(HistoryQuestion){name, NULL});
    return method_of(latest, false);
}

/* Read errors are ignored here, since the pass that needs the file reports them. */
Method baselines_method(const Baselines *baselines, const char *name)
{
    const Plan *plan = baselines->plan;
    g_autoptr(GPtrArray) named =
        baselines_read_named(baselines, (const char *const[]){name, NULL}, FORMAT_EVENTLOG, NULL);
    const GPtrArray *runs = baselines->runs->len > 0 ? baselines->runs : named;
    if (runs != NULL && runs->len > 0) {
        const PastRun *run = runs->pdata[0];
        return method_of(run->summary, run->is_log);
    }
    Method method = {.known = false};
    for (guint i = 0; !method.known && i < baselines->histories->len; i++) {
        method = method_in_history(baselines->histories->pdata[i], name);
    }
    if (plan->judging.baselines->len == 0 && plan->judging.history_file != NULL &&
        recognise_file(plan->judging.history_file) == FILE_HISTORY) {
        g_autoptr(Input) input = read_past(baselines, plan->judging.history_file, NULL);
        return input != NULL ? method_in_history(input->history, name) : method;
    }
    return method;
}
