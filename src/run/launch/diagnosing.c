#include "run/launch/diagnosing.h"

#include "analysis/diagnosis/diagnosis.h"
#include "profile/rts.h"
#include "run/launch/kept_files.h"
#include "run/launch/pace.h"
#include "run/passes/pipeline.h"

/* Each census is a full collection, so their number is most of the cost. Neither figure is round,
 * so that censuses do not keep step with a round number of batches, nor the two runs with each
 * other. */
static const double CENSUSES = 37.6;
static const double CENSUSES_AGAIN = 60.7;
enum { FEW_CENSUSES = 16, MOST_RUNS = 6 };
static const char SECOND_LOOK[] = "hT-again";

typedef struct {
    const Launcher *launcher;
    Pace pace;
    unsigned runs;
    bool tried[VIEW_OTHER];
    GPtrArray *logs;         /* of char * */
    GPtrArray *observations; /* one for each of those */
    char *failure;
} Hunt;

static void clear_hunt(Hunt *hunt)
{
    g_ptr_array_unref(hunt->logs);
    g_ptr_array_unref(hunt->observations);
    g_free(hunt->failure);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hunt, clear_hunt)

static bool is_over(const Hunt *hunt)
{
    return hunt->failure != NULL || *hunt->launcher->run->observer->interrupted;
}

static void note_ending(Hunt *hunt, Ending ending, const char *name)
{
    if (ending_is_failure(ending)) {
        g_autofree char *stem = launcher_stem(hunt->launcher, name);
        g_autofree char *how = ending_text(ending);
        hunt->failure = g_strdup_printf("%s; see %s.stderr", how, stem);
        launcher_say(hunt->launcher, SEVERITY_FAILURE, "it %s", hunt->failure);
    }
}

/* A log without a census, as when a filter picks nothing, adds nothing. */
static void observe(Hunt *hunt, const ProgramRun *run)
{
    const Plan *plan = hunt->launcher->run->plan;
    g_autofree char *log = program_run_log(run);
    g_autoptr(Input) input = log != NULL ? input_read(plan, log, NULL, NULL) : NULL;
    void *observation = input != NULL ? input_digest(input, plan->kind, &plan->query, NULL) : NULL;
    if (observation != NULL) {
        g_ptr_array_add(hunt->observations, observation);
        g_ptr_array_add(hunt->logs, g_steal_pointer(&log));
    }
}

static bool look_at(Hunt *hunt, View view, const char *name, GError **error)
{
    const Launcher *launcher = hunt->launcher;
    const ViewFacts *facts = view_facts(view);
    const Shown announcement = shown("run %u, %s", ++hunt->runs, facts->question);
    const RunRequest request = {
        name,         announcement.text,      g_ptr_array_new_with_free_func(g_free),
        .logs = true, .takes_censuses = true, .repeatable = true};
    rts_add_census_flags(&launcher->origin, facts->breakdown, request.flags);
    if (facts->filter != NULL) {
        g_ptr_array_add(request.flags, g_strdup(facts->filter));
    }
    pace_add_flags(hunt->pace, request.flags);
    if (launcher_has_eventlog(launcher)) {
        g_ptr_array_add(request.flags, g_strdup(RTS_BRIEF_LOG));
    }
    g_autoptr(ProgramRun) run = launcher_start(launcher, request, error);
    if (run == NULL) {
        return false;
    }
    program_run_wait(run);
    hunt->tried[view] = true;
    note_ending(hunt, run->ending, name);
    observe(hunt, run);
    return true;
}

/* VIEW_OTHER if no run is left that this build allows. */
static View next_view(const Hunt *hunt)
{
    const Diagnosis so_far = diagnose(hunt->observations, NULL);
    const Program *program = hunt->launcher->program;
    View view = diagnosis_wanted(&so_far);
    if (view != VIEW_TYPES && view != VIEW_OTHER && !program->profiled) {
        const bool has_sites =
            program->has_info_tables || so_far.judged->chart->origin.names_info_tables;
        view = has_sites ? VIEW_SITES : VIEW_OTHER;
    }
    return view == VIEW_OTHER || hunt->tried[view] ? VIEW_OTHER : view;
}

/* A pace can give too few censuses, as where several capabilities each have a nursery. */
static bool look_again(Hunt *hunt, Measurement measurement, GError **error)
{
    const Diagnosis so_far = diagnose(hunt->observations, NULL);
    const double censuses = so_far.judged != NULL ? (double)so_far.judged->chart->count : 2;
    const bool few = censuses < FEW_CENSUSES;
    const Pace quicker =
        pace_for_censuses(measurement, few ? CENSUSES * CENSUSES / censuses : CENSUSES_AGAIN);
    if (measurement.allocated == 0 || (quicker.bytes > 0 && quicker.bytes == hunt->pace.bytes) ||
        !(few || diagnosis_may_be_aliased(&so_far))) {
        return true;
    }
    hunt->pace = quicker;
    return look_at(hunt, VIEW_TYPES, SECOND_LOOK, error);
}

/* An earlier hunt's logs must not pass for this one's. */
static bool set_old_logs_aside(const Launcher *launcher, GError **error)
{
    for (View view = 0; view <= VIEW_OTHER; view++) {
        g_autofree char *stem =
            launcher_stem(launcher, view < VIEW_OTHER ? view_facts(view)->name : SECOND_LOOK);
        if (!kept_files_set_aside(stem, error)) {
            return false;
        }
    }
    return true;
}

static bool make_runs(Hunt *hunt, GError **error)
{
    const Launcher *launcher = hunt->launcher;
    Measurement measurement = {.allocated = 0};
    hunt->pace.bytes = launcher->run->plan->launch.pace;
    if (hunt->pace.bytes == 0) {
        if (!pace_measure(launcher, shown("run %u, how much it allocates", ++hunt->runs).text,
                          &measurement, error)) {
            return false;
        }
        note_ending(hunt, measurement.ending, MEASURING_RUN);
        hunt->pace = pace_for_censuses(measurement, CENSUSES);
    }
    if ((!is_over(hunt) && !look_at(hunt, VIEW_TYPES, view_facts(VIEW_TYPES)->name, error)) ||
        (!is_over(hunt) && !look_again(hunt, measurement, error))) {
        return false;
    }
    for (View view; !is_over(hunt) && (view = next_view(hunt)) != VIEW_OTHER;) {
        if (!look_at(hunt, view, view_facts(view)->name, error)) {
            return false;
        }
    }
    return true;
}

static void announce(const Launcher *launcher)
{
    launcher_say(launcher, SEVERITY_WARNING,
                 "it will be run up to %d times%s, with its logs and output in %s",
                 launcher->program->profiled ? MOST_RUNS : MOST_RUNS - 2,
                 launcher->run->plan->launch.time_limit > 0 ? "" : ", each to its end",
                 launcher->folder);
    if (launcher_input_is_pipe()) {
        launcher_say(launcher, SEVERITY_WARNING,
                     "a pipe cannot be replayed, so standard input is left out; if the program "
                     "needs it, redirect a file");
    }
}

bool run_to_diagnose(const Launcher *launcher, const Baselines *baselines, GError **error)
{
    const RunContext *run = launcher->run;
    if (!user_flags_allow(launcher->user_flags, PACE_FLAGS, "--diagnose", error) ||
        !user_flags_allow(launcher->user_flags, (const char *const[]){"-h", NULL}, "--diagnose",
                          error) ||
        !set_old_logs_aside(launcher, error)) {
        return false;
    }
    announce(launcher);
    g_auto(Hunt) hunt = {launcher, .logs = g_ptr_array_new_with_free_func(g_free),
                         .observations = kind_digests_new(run->plan->kind)};
    if (!make_runs(&hunt, error)) {
        return false;
    }
    Plan plan = *run->plan;
    plan.inputs = hunt.logs;
    plan.query.failure = hunt.failure;
    if (hunt.failure == NULL && hunt.logs->len == 0) {
        plan.query.failure =
            *run->observer->interrupted
                ? "was interrupted before its first census"
                : "ended before its first census, too soon to judge; give it more work";
    }
    g_ptr_array_unref(
        write_outputs(&(RunContext){&plan, run->guard, run->observer}, baselines, NULL));
    return true;
}
