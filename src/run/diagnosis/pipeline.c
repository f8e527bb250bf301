#include "run/diagnosis/pipeline.h"

#include "process/freeze.h"
#include "run/diagnosis/hunt.h"
#include "run/diagnosis/report.h"
#include "run/diagnosis/watch.h"
#include "run/inputs/names.h"
#include "run/passes/reading.h"

/* Snapshots of a run this short are few and uneven, so the profiler may settle what they cannot. */
static const double BRIEF_SECONDS = 0.5;

static bool gather_log(Inquiry *inquiry, const RunContext *run, const char *path, GError **error)
{
    g_autoptr(Input) input = input_read(plan_reading(run->plan, run->query), path, NULL, error);
    if (input == NULL || !input_prepare(input, run, error) ||
        !input_check_log(input, DIAGNOSIS_KIND, error) ||
        !inquiry_add_log(inquiry, input->profile, path, run->query, error)) {
        return false;
    }
    report_keep_for_page(run, inquiry, input);
    return true;
}

void diagnose_logs(const RunContext *run)
{
    const GPtrArray *paths = run->plan->inputs.paths;
    g_autoptr(GPtrArray) bases = names_for_bases(paths);
    g_autoptr(GPtrArray) messages = messages_new();
    g_autoptr(Inquiry) inquiry = inquiry_new();
    guint first = paths->len;
    for (guint i = 0; i < paths->len; i++) {
        GError *error = NULL;
        if (gather_log(inquiry, run, paths->pdata[i], &error)) {
            first = MIN(first, i);
        } else {
            messages_take_error(messages, names_for_message(paths->pdata[i]), &error);
        }
    }
    messages_deliver(messages, run->observer);
    if (first < paths->len) {
        report_diagnosis(run, inquiry, paths->pdata[first], bases->pdata[first]);
    }
}

/* Why snapshots cannot serve for this plan at all; NULL if they can. */
static const char *why_not_watched(const LaunchPlan *launch)
{
    if (launch->pace > 0 || launch->measure_pace) {
        return "--pace asks for the runtime's censuses";
    }
    return freeze_is_possible() ? NULL : "a heap can be read only on x86-64 Linux";
}

/* Why the unchanged run leaves room for runs under the profiler; NULL if it does not. */
static const char *why_run_again(const Launcher *launcher, const Inquiry *watched)
{
    g_auto(Diagnosis) so_far = diagnose(&watched->evidence);
    if (launcher->program->closed || so_far.failure != NULL ||
        so_far.verdict != DIAGNOSED_UNDECIDED || *launcher->run->observer->interrupted ||
        !hunt_is_possible(launcher, NULL)) {
        return NULL;
    }
    if (so_far.sightings == NULL) {
        return so_far.unread;
    }
    const size_t count = so_far.sightings->all->len;
    const bool is_brief = count < GROWTH_MIN_CENSUSES ||
                          sighting_at(so_far.sightings, count - 1)->seconds < BRIEF_SECONDS;
    return is_brief && !sightings_are_filtered(so_far.sightings)
               ? "the program ended before enough snapshots were taken"
               : NULL;
}

static Inquiry *gather_from_program(const Launcher *launcher, GError **error)
{
    const char *why = why_not_watched(&launcher->run->plan->launch);
    g_autoptr(Inquiry) watched = why == NULL ? watch_command(launcher, error) : NULL;
    if (why == NULL) {
        why = watched != NULL ? why_run_again(launcher, watched) : NULL;
    }
    if (why == NULL) {
        return g_steal_pointer(&watched);
    }
    g_autoptr(Inquiry) inquiry = watched != NULL ? g_steal_pointer(&watched) : inquiry_new();
    inquiry->evidence.unread = text_keep(inquiry->text, why);
    return hunt_in_runs(launcher, inquiry, error) ? g_steal_pointer(&inquiry) : NULL;
}

bool diagnose_program(Launcher *launcher, GError **error)
{
    g_autoptr(Inquiry) inquiry =
        launcher_claim_folder(launcher, "diagnosis", error) && hunt_set_logs_aside(launcher, error)
            ? gather_from_program(launcher, error)
            : NULL;
    if (inquiry == NULL) {
        return false;
    }
    const Evidence *evidence = &inquiry->evidence;
    if (evidence->logs->len == 0 && evidence->failure == NULL) {
        return error_set(error, ERROR_INPUT, "%s", evidence->unread);
    }
    const char *name =
        evidence->sightings != NULL ? exhibit_at(inquiry, 0)->chart->file : launcher->program->name;
    report_diagnosis(launcher->run, inquiry, name, name);
    return true;
}

bool diagnose_process(const RunContext *run, GError **error)
{
    g_autoptr(Inquiry) inquiry = watch_process(run, error);
    if (inquiry != NULL) {
        const char *name = exhibit_at(inquiry, 0)->chart->file;
        report_diagnosis(run, inquiry, name, name);
    }
    return inquiry != NULL;
}
