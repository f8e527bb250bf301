#include "run/diagnosis/hunt.h"

#include "analysis/advice/next_run.h"
#include "profile/rts.h"
#include "run/diagnosis/report.h"
#include "run/launch/pace.h"
#include "run/passes/reading.h"

/* How many censuses the first and second runs aim for. Each is a full collection, so they are most
 * of the cost. Neither figure is round, so that censuses do not fall in step with the program's
 * batches or with the other run's censuses. */
static const double CENSUSES = 37.6;
static const double CENSUSES_AGAIN = 60.7;
enum { FEW_CENSUSES = 16, MOST_RUNS = 6 };
static const char SECOND_LOOK[] = "hT-again";
static const char MEASURING_RUN[] = "measure";

typedef struct {
    const Launcher *launcher;
    Pace pace;
    unsigned runs;
    ViewSet tried;
    Inquiry *inquiry;
    bool interrupted;
} Hunt;

static bool is_over(const Hunt *hunt)
{
    return hunt->inquiry->evidence.failure != NULL || hunt->interrupted ||
           *hunt->launcher->run->observer->interrupted;
}

/* Records and reports how the run `name` ended. `how` is NULL if nothing went wrong. */
static void note_ending(Hunt *hunt, Finish finish, const char *how, const char *name)
{
    Evidence *evidence = &hunt->inquiry->evidence;
    g_autofree char *stem = launcher_stem(hunt->launcher, name);
    if (how != NULL) {
        evidence->failure = text_keep_printf(hunt->inquiry->text, "%s; see %s.stderr", how, stem);
        launcher_say(hunt->launcher, SEVERITY_FAILURE, "it %s", evidence->failure);
    }
    hunt->interrupted |= finish == FINISH_INTERRUPTED;
}

/* Adds the run's log to the evidence, unless it has no census, as when a filter picks nothing. */
static void observe(Hunt *hunt, ProgramRun *run)
{
    const RunContext *context = hunt->launcher->run;
    g_autoptr(Input) input = program_run_read(run, plan_reading(context->plan, context->query));
    g_autoptr(GError) forbidden = NULL;
    if (input->profile == NULL) {
        return;
    }
    if (!input_prepare(input, context, &forbidden)) {
        launcher_say(hunt->launcher, SEVERITY_FAILURE, "%s", forbidden->message);
    } else if (inquiry_add_log(hunt->inquiry, input->profile, run->log, context->query, NULL)) {
        report_keep_for_page(context, hunt->inquiry, input);
    }
}

static bool look_at(Hunt *hunt, View view, const char *name, GError **error)
{
    const Launcher *launcher = hunt->launcher;
    const ViewFacts *facts = view_facts(view);
    const Shown announcement = shown("run %u, %s", ++hunt->runs, facts->question);
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    rts_add_census_flags(&launcher->origin, facts->breakdown, flags);
    if (facts->filter != NULL) {
        g_ptr_array_add(flags, g_strdup(facts->filter));
    }
    const RunRequest request = {name,
                                announcement.text,
                                flags,
                                hunt->pace,
                                RTS_BRIEF_LOG,
                                .logs = true,
                                .takes_censuses = true,
                                .keeps_input = true,
                                .hidden = true};
    g_autoptr(ProgramRun) run = program_run_start(launcher, &request, error);
    if (run == NULL) {
        return false;
    }
    program_run_wait(run);
    hunt->tried |= view_bit(view);
    observe(hunt, run);
    g_autofree char *failure = program_run_failure(run);
    note_ending(hunt, run->facts.finish, failure, name);
    return true;
}

/* Returns the view to run next, or VIEW_OTHER if this build allows no more. */
static View next_view(const Hunt *hunt)
{
    g_auto(Diagnosis) so_far = diagnose(&hunt->inquiry->evidence);
    Origin build = hunt->launcher->origin;
    build.names_info_tables |= so_far.judged != NULL && so_far.judged->origin.names_info_tables;
    g_auto(Advice) advice = advice_for_views(&build, so_far.open);
    const NextRun *run = advice_without_rebuild(&advice, &build, hunt->tried);
    return run != NULL ? run->view : VIEW_OTHER;
}

/* Repeats the run at a quicker pace if its censuses may be aliased or were too few, as can happen
 * where several capabilities each have a nursery. */
static bool look_again(Hunt *hunt, const Measurement *measurement, GError **error)
{
    g_auto(Diagnosis) so_far = diagnose(&hunt->inquiry->evidence);
    const double censuses =
        so_far.views.of[VIEW_TYPES] != NULL ? (double)so_far.views.of[VIEW_TYPES]->censuses : 2;
    const bool few = censuses < FEW_CENSUSES;
    const Pace quicker =
        pace_for_censuses(measurement, few ? CENSUSES * CENSUSES / censuses : CENSUSES_AGAIN);
    if (measurement->allocated == 0 || (quicker.bytes > 0 && quicker.bytes == hunt->pace.bytes) ||
        !(few || so_far.may_be_aliased)) {
        return true;
    }
    hunt->pace = quicker;
    return look_at(hunt, VIEW_TYPES, SECOND_LOOK, error);
}

bool hunt_set_logs_aside(const Launcher *launcher, GError **error)
{
    for (View view = 0; view <= VIEW_OTHER; view++) {
        const char *name = view < VIEW_OTHER ? view_facts(view)->name : SECOND_LOOK;
        if (!kept_files_set_aside(launcher->files, name, error)) {
            return false;
        }
    }
    return true;
}

static bool make_runs(Hunt *hunt, GError **error)
{
    const Launcher *launcher = hunt->launcher;
    g_auto(Measurement) measurement = {.allocated = 0};
    hunt->pace.bytes = launcher->run->plan->launch.pace;
    if (hunt->pace.bytes == 0) {
        if (!pace_measure(launcher, MEASURING_RUN,
                          shown("run %u, how much it allocates", ++hunt->runs).text, &measurement,
                          error)) {
            return false;
        }
        note_ending(hunt, measurement.finish, measurement.failure, MEASURING_RUN);
        hunt->pace = pace_for_censuses(&measurement, CENSUSES);
    }
    if ((!is_over(hunt) && !look_at(hunt, VIEW_TYPES, view_facts(VIEW_TYPES)->name, error)) ||
        (!is_over(hunt) && !look_again(hunt, &measurement, error))) {
        return false;
    }
    for (View view; !is_over(hunt) && (view = next_view(hunt)) != VIEW_OTHER;) {
        if (!look_at(hunt, view, view_facts(view)->name, error)) {
            return false;
        }
    }
    return true;
}

static void announce(const Launcher *launcher, const char *why)
{
    launcher_say(launcher, SEVERITY_PROGRESS,
                 "snapshots cannot be used, because %s; so the program will be run under the "
                 "profiler, up to %d times%s, with its logs and output in %s",
                 why, launcher->program->profiled ? MOST_RUNS : MOST_RUNS - 2,
                 launcher->run->plan->launch.time_limit > 0 ? "" : ", each to its end",
                 kept_files_folder(launcher->files));
}

bool hunt_is_possible(const Launcher *launcher, GError **error)
{
    if (launcher->program->wrapper) {
        return error_set(error, ERROR_INPUT,
                         "it is a script or launcher, so +RTS options for profiling cannot be "
                         "passed through it; give the Haskell executable itself");
    }
    return program_check_open(launcher->program, error) &&
           user_flags_allow(&launcher->flags, PACE_FLAGS, "--diagnose", error) &&
           user_flags_allow(&launcher->flags, (const char *const[]){"-h", NULL}, "--diagnose",
                            error);
}

bool hunt_in_runs(const Launcher *launcher, Inquiry *inquiry, GError **error)
{
    if (!hunt_is_possible(launcher, error)) {
        return false;
    }
    announce(launcher, inquiry->evidence.unread);
    if (!make_runs(&(Hunt){launcher, .inquiry = inquiry}, error)) {
        return false;
    }
    if (inquiry->evidence.failure == NULL && inquiry->evidence.logs->len == 0) {
        inquiry->evidence.failure =
            *launcher->run->observer->interrupted
                ? "was interrupted before its first census"
                : "ended before its first census, too soon to judge; give it more work";
    }
    return true;
}
