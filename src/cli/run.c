#include "cli/run.h"

#include "analysis/analyse.h"
#include "chart/chart.h"
#include "cli/hp2ps.h"
#include "cli/names.h"
#include "report/baseline.h"

#include <math.h>

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

Run *run_new(const Settings *settings)
{
    Run *run = g_new0(Run, 1);
    run->settings = settings;
    run->messages = messages_new(settings->quiet);
    run->guard = guard_new();
    run->bases = names_for_bases(settings->inputs);
    run->job_count = settings->inputs->len;
    run->jobs = g_new0(Job, run->job_count);
    run->palette = palette_new();
    for (size_t i = 0; i < run->job_count; i++) {
        run->jobs[i] = (Job){.input = settings->inputs->pdata[i],
                             .base = run->bases->pdata[i],
                             .messages = messages_new(settings->quiet),
                             .sketches = g_ptr_array_new_with_free_func((GDestroyNotify)view_free),
                             .summaries = g_ptr_array_new_with_free_func(free_string)};
        guard_protect(run->guard, run->jobs[i].input);
    }
    guard_protect(run->guard, settings->baseline_file);
    return run;
}

ExitStatus run_close(Run *run)
{
    ExitStatus status = EXIT_DONE;
    for (Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        status = worse_status(status, messages_close(&job->messages));
        g_clear_pointer(&job->aux, aux_file_free);
        g_ptr_array_unref(job->sketches);
        g_ptr_array_unref(job->summaries);
    }
    status = worse_status(status, messages_close(&run->messages));
    g_clear_pointer(&run->baseline_sketch, view_free);
    g_clear_pointer(&run->baseline, view_free);
    g_clear_pointer(&run->baseline_profile, profile_free);
    palette_free(run->palette);
    guard_free(run->guard);
    g_ptr_array_unref(run->bases);
    g_free(run->jobs);
    g_free(run);
    return status;
}

bool run_write(const Run *run, Messages *messages, const char *path, OutputFormat format,
               const GString *bytes)
{
    if (run->settings->out_dir != NULL) {
        g_mkdir_with_parents(run->settings->out_dir, 0777); /* if this fails, so does the write */
    }
    GError *error = NULL;
    return files_write(path, bytes, format == OUTPUT_PDF || format == OUTPUT_PNG, run->guard,
                       &error) ||
           messages_take_error(messages, g_str_equal(path, "-") ? "standard output" : path, &error);
}

static bool names_marker(const char *bound)
{
    double seconds = 0;
    return bound != NULL && !parse_seconds(bound, &seconds);
}

Wants run_wants(const Settings *settings)
{
    const Query *query = &settings->query;
    const bool by_name = names_marker(query->from) || names_marker(query->to);
    const bool all = settings->all_charts;
    return (Wants){.markers = by_name || !query->no_markers,
                   .messages = by_name || query->messages != NULL,
                   .memory = all || settings->chart == CHART_MEMORY || query_has_overlay(query),
                   .ticky = all || settings->chart == CHART_TICKY,
                   .sparks = all || settings->chart == CHART_SPARKS};
}

/* A log is put to the same question as the inputs; JSON is the answer to an earlier one. */
static View *read_baseline(Run *run, const char *path, GError **error)
{
    const Settings *settings = run->settings;
    g_autoptr(Source) source = source_open(path, NULL, error);
    if (source == NULL) {
        return NULL;
    }
    if (baseline_recognise(source_peek(source, 256))) {
        g_autoptr(GString) json = source_read_all(source, error);
        return json != NULL ? baseline_parse(bytes_in(json), path, error) : NULL;
    }
    run->baseline_profile = read_profile(source, run_wants(settings), error);
    return run->baseline_profile != NULL
               ? analyse(run->baseline_profile, path, CHART_HEAP, &settings->query, error)
               : NULL;
}

static bool load_baseline(Run *run, const char *path)
{
    GError *error = NULL;
    run->baseline = read_baseline(run, path, &error);
    if (run->baseline != NULL && run->settings->gates.strict &&
        run->baseline->origin.state != STATE_COMPLETE) {
        error_set(&error, ERROR_INPUT,
                  "the baseline is %s, which --strict forbids; record it again",
                  input_state_name(run->baseline->origin.state));
    }
    if (error != NULL) {
        return messages_take_error(&run->messages, path, &error);
    }
    run->baseline_sketch = chart_sketch(&run->settings->look, run->baseline, true);
    return true;
}

static bool load_colours(Run *run, const char *path)
{
    GError *error = NULL;
    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_EXISTS) ? files_read(path, &error) : g_string_new(NULL);
    return (text != NULL && palette_load(run->palette, bytes_in(text), &error)) ||
           messages_take_error(&run->messages, path, &error);
}

bool run_prepare(Run *run)
{
    const Settings *settings = run->settings;
    guard_protect(run->guard, settings->colours_file);
    return (settings->baseline_file == NULL || load_baseline(run, settings->baseline_file)) &&
           (settings->colours_file == NULL || load_colours(run, settings->colours_file));
}

static void share_axes(Run *run, const View *sketch)
{
    const Settings *settings = run->settings;
    const Extent extent = chart_extent(&settings->look, sketch);
    Extent *shared = &run->shared[sketch->kind];
    shared->x = settings->uniform_time ? fmax(shared->x, extent.x) : 0;
    shared->y = settings->uniform_memory ? fmax(shared->y, extent.y) : 0;
}

void run_harmonise(Run *run)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < run->job_count; i++) {
        g_ptr_array_extend(all, run->jobs[i].sketches, NULL, NULL);
    }
    palette_assign(run->palette, (const View *const *)all->pdata, all->len);
    for (guint i = 0; i < all->len; i++) {
        share_axes(run, all->pdata[i]);
    }
    for (size_t i = 0; i < run->job_count; i++) {
        hp2ps_apply_shades(&run->jobs[i], run->palette);
    }
    GError *error = NULL;
    g_autoptr(GString) colours = palette_updated_text(run->palette);
    if (colours != NULL &&
        !files_write(run->settings->colours_file, colours, false, NULL, &error)) {
        messages_take_error(&run->messages, run->settings->colours_file, &error);
    }
    guard_protect(run->guard, run->settings->colours_file); /* it is a new file now */
}
