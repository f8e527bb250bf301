/* The first pass: from each input to its reports and sketches. */
#include "analysis/analyse.h"
#include "analysis/compare.h"
#include "chart/chart.h"
#include "cli/crew.h"
#include "cli/hp2ps.h"
#include "cli/names.h"
#include "cli/run.h"
#include "report/report.h"

#include <sys/stat.h>

typedef struct {
    Run *run;
    Job *job;
    const Profile *profile;
    Query query;
    GPtrArray *views;
} Inquiry;

static const char *display_name(const Job *job)
{
    return g_str_equal(job->input, "-") ? "standard input" : job->input;
}

static View *ask(const Inquiry *inquiry, ChartKind kind, GError **error)
{
    return analyse(inquiry->profile, inquiry->job->input, kind, &inquiry->query, error);
}

static View *judged_heap(const Inquiry *inquiry, GError **error)
{
    const Run *run = inquiry->run;
    g_autoptr(View) heap = ask(inquiry, CHART_HEAP, error);
    if (heap == NULL || (run->baseline != NULL && !compare_views(heap, run->baseline, error))) {
        return NULL;
    }
    gates_judge(&run->settings->gates, heap);
    return g_steal_pointer(&heap);
}

static void announce_verdicts(Job *job, const View *heap)
{
    for (guint i = 0; i < heap->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(heap->verdicts, Verdict, i);
        g_autofree char *text = verdict_line(verdict);
        if (verdict->outcome == OUTCOME_FAILED) {
            messages_fail(&job->messages, EXIT_GATE, display_name(job), text);
        } else if (verdict->outcome == OUTCOME_UNDECIDED || heap->origin.state != STATE_COMPLETE) {
            messages_warn(&job->messages, display_name(job), text);
        }
    }
}

/* A log with no census may still have heap sizes. *error, which says how to get one, becomes a
 * warning on that chart. */
static bool fall_back_to_memory(Inquiry *inquiry, GError **error)
{
    View *memory = samples_row_count(inquiry->profile->censuses) == 0
                       ? ask(inquiry, CHART_MEMORY, NULL)
                       : NULL;
    if (memory == NULL) {
        return false;
    }
    view_warn(memory, "drawing the memory chart, since %s", (*error)->message);
    g_clear_error(error);
    g_ptr_array_add(inquiry->views, memory);
    return true;
}

/* Adds the charts, other than the heap's, that the log has data for. */
static bool add_other_charts(Inquiry *inquiry, GError **error)
{
    for (ChartKind kind = CHART_HEAP + 1; kind < CHART_KIND_COUNT; kind++) {
        g_autoptr(GError) problem = NULL;
        View *view = ask(inquiry, kind, &problem);
        if (view != NULL) {
            g_ptr_array_add(inquiry->views, view);
        } else if (!error_is(problem, ERROR_NO_DATA)) {
            g_clear_error(error);
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
    }
    if (inquiry->views->len > 0) {
        g_clear_error(error);
    }
    return inquiry->views->len > 0;
}

/* Gates always concern the heap profile, whichever chart is drawn. */
static bool add_lesser_chart(Inquiry *inquiry, GError **error)
{
    const Settings *settings = inquiry->run->settings;
    g_autoptr(View) heap = gates_any(&settings->gates) ? judged_heap(inquiry, error) : NULL;
    View *view = *error == NULL ? ask(inquiry, settings->chart, error) : NULL;
    if (view == NULL) {
        return false;
    }
    if (heap != NULL) {
        view_copy_verdicts(view, heap);
    }
    g_ptr_array_add(inquiry->views, view);
    return true;
}

static bool make_views(Inquiry *inquiry, GError **error)
{
    const Settings *settings = inquiry->run->settings;
    if (settings->chart != CHART_HEAP) {
        return add_lesser_chart(inquiry, error);
    }
    View *heap = judged_heap(inquiry, error);
    if (heap != NULL) {
        g_ptr_array_add(inquiry->views, heap);
    } else if (gates_any(&settings->gates) || settings->baseline_file != NULL ||
               samples_entry_count(inquiry->profile->censuses) > 0) {
        return false; /* no other chart can stand in */
    }
    if (settings->all_charts) {
        return add_other_charts(inquiry, error);
    }
    return heap != NULL || (!settings->chart_chosen && fall_back_to_memory(inquiry, error));
}

static void append_report(GString *out, const View *view, OutputFormat format, const char *title)
{
    if (format == OUTPUT_JSON) {
        report_json(out, view);
    } else if (format == OUTPUT_CSV) {
        report_csv(out, view);
    } else if (format == OUTPUT_MARKDOWN) {
        report_markdown(out, view, title);
    } else {
        report_text(out, view, title);
    }
}

static void write_reports(const Inquiry *inquiry, const Target *target)
{
    const Settings *settings = inquiry->run->settings;
    Job *job = inquiry->job;
    GString *gathered = g_string_new(NULL);
    g_ptr_array_add(job->summaries, gathered);
    for (guint i = 0; !output_is_picture(target->format) && i < inquiry->views->len; i++) {
        const View *view = inquiry->views->pdata[i];
        if (target_gathers(settings, target)) {
            append_report(gathered, view, target->format, settings->look.title);
            continue;
        }
        g_autoptr(GString) out = g_string_new(NULL);
        append_report(out, view, target->format, settings->look.title);
        g_autofree char *path = names_for_output(
            settings, target, job->base, settings->all_charts ? CHART_NAMES[view->kind] : NULL);
        run_write(inquiry->run, &job->messages, path, target->format, out);
    }
}

static void use_views(const Inquiry *inquiry)
{
    const Settings *settings = inquiry->run->settings;
    Job *job = inquiry->job;
    for (guint i = 0; i < inquiry->views->len; i++) {
        const View *view = inquiry->views->pdata[i];
        for (guint warning = 0; warning < view->warnings->len; warning++) {
            messages_warn(&job->messages, display_name(job), view->warnings->pdata[warning]);
        }
        announce_verdicts(job, view);
        if (settings_want_pictures(settings) || settings->colours_file != NULL) {
            View *sketch = chart_sketch(&settings->look, view, view->baseline != NULL);
            sketch->baseline = view->baseline != NULL ? inquiry->run->baseline_sketch : NULL;
            g_ptr_array_add(job->sketches, sketch);
        }
    }
    for (guint i = 0; i < settings->targets->len; i++) {
        write_reports(inquiry, &g_array_index(settings->targets, Target, i));
    }
}

static Profile *read_input(Run *run, const Job *job, GError **error)
{
    g_autoptr(Source) source = source_open(job->input, &run->bytes_read, error);
    g_autoptr(Profile) profile =
        source != NULL ? read_profile(source, run_wants(run->settings), error) : NULL;
    if (profile != NULL && run->settings->gates.strict && profile->origin.state != STATE_COMPLETE) {
        error_set(error, ERROR_INPUT, "the log is %s, which --strict forbids: %s",
                  input_state_name(profile->origin.state),
                  (const char *)profile->warnings->pdata[0]);
        return NULL;
    }
    return g_steal_pointer(&profile);
}

static void study_input(void *context, size_t task, unsigned worker)
{
    (void)worker;
    Run *run = context;
    Job *job = &run->jobs[task];
    Query query = run->settings->query;
    if (run->settings->read_aux && !g_str_equal(job->input, "-") && !hp2ps_read_aux(job, &query)) {
        return;
    }
    GError *error = NULL;
    g_autoptr(Profile) profile = read_input(run, job, &error);
    g_autoptr(GPtrArray) views = g_ptr_array_new_with_free_func((GDestroyNotify)view_free);
    Inquiry inquiry = {run, job, profile, query, views};
    if (profile != NULL && make_views(&inquiry, &error)) {
        use_views(&inquiry);
    } else {
        messages_take_error(&job->messages, display_name(job), &error);
    }
}

static void report_input(void *run, size_t task)
{
    messages_flush(&((Run *)run)->jobs[task].messages);
}

static void write_gathered_report(Run *run, guint index)
{
    const Target *target = &g_array_index(run->settings->targets, Target, index);
    g_autoptr(GString) all = g_string_new(NULL);
    for (const Job *job = run->jobs; job < run->jobs + run->job_count; job++) {
        if (index < job->summaries->len) {
            text_join(all, "\n", ((const GString *)job->summaries->pdata[index])->str);
        }
    }
    if (all->len > 0) {
        run_write(run, &run->messages, target->path, target->format, all);
    }
}

void run_read_inputs(Run *run)
{
    Crew crew = {.verb = run->settings->quiet ? NULL : "reading",
                 .task_count = run->job_count,
                 .threads = run->settings->jobs,
                 .context = run,
                 .work = study_input,
                 .finished = report_input,
                 .bytes_done = &run->bytes_read};
    for (size_t i = 0; i < run->job_count; i++) {
        struct stat file;
        crew.bytes_in_all += stat(run->jobs[i].input, &file) == 0 ? (uint64_t)file.st_size : 0;
    }
    crew_run(&crew);
    for (guint i = 0; i < run->settings->targets->len; i++) {
        write_gathered_report(run, i);
    }
}
