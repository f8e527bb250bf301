#include "run/launch/once.h"

#include "profile/rts.h"
#include "run/launch/pace.h"
#include "run/passes/following.h"
#include "run/passes/pipeline.h"

#include <string.h>

/* Other charts are the better for a run that no census interrupts. */
static bool wants_censuses(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    return plan->kind->of_censuses || gates_need_censuses(&plan->gates) ||
           plan->launch.breakdown != BREAKDOWN_UNKNOWN || plan->launch.pace > 0 ||
           plan->launch.measure_pace;
}

/* A filter is written like a breakdown with something after it. */
static const char *users_breakdown(const GPtrArray *flags)
{
    for (guint i = 0; i < flags->len; i++) {
        if (g_str_has_prefix(flags->pdata[i], "-h") && strlen(flags->pdata[i]) <= strlen("-hc")) {
            return flags->pdata[i];
        }
    }
    return NULL;
}

static bool check_breakdown(const Launcher *launcher, Breakdown breakdown, GError **error)
{
    const char *flag = breakdown_names(breakdown)->flag;
    const unsigned since = breakdown == BREAKDOWN_ERA ? 10 : 2;
    if ((breakdown == BREAKDOWN_ERA || breakdown == BREAKDOWN_INFO_TABLE) &&
        rts_has(&launcher->origin, 9, since) != KNOWN_TRUE) {
        return error_set(error, ERROR_INPUT,
                         "%s needs GHC 9.%u, and it was built with %s; leave out --breakdown", flag,
                         since, launcher->program->ghc);
    }
    return launcher->program->profiled || breakdown == BREAKDOWN_CLOSURE_TYPE ||
           breakdown == BREAKDOWN_INFO_TABLE ||
           error_set(error, ERROR_INPUT, "%s needs a profiled build; %s", flag,
                     RTS_PROFILING_ADVICE);
}

static bool add_breakdown(const Launcher *launcher, GPtrArray *flags, GError **error)
{
    const Program *program = launcher->program;
    const char *theirs = users_breakdown(launcher->user_flags);
    Breakdown breakdown = launcher->run->plan->launch.breakdown;
    if (theirs != NULL) {
        return breakdown == BREAKDOWN_UNKNOWN ||
               g_str_equal(theirs, breakdown_names(breakdown)->flag) ||
               user_flags_allow(launcher->user_flags, (const char *const[]){theirs, NULL},
                                "--breakdown", error);
    }
    if (breakdown == BREAKDOWN_UNKNOWN) {
        breakdown = program->has_info_tables ? BREAKDOWN_INFO_TABLE : BREAKDOWN_CLOSURE_TYPE;
        breakdown = program->profiled ? BREAKDOWN_COST_CENTRE : breakdown;
    }
    rts_add_census_flags(&launcher->origin, breakdown, flags);
    return check_breakdown(launcher, breakdown, error);
}

static bool measure_pace(const Launcher *launcher, Pace *pace, GError **error)
{
    if (launcher_input_is_pipe()) {
        launcher_say(launcher, SEVERITY_WARNING,
                     "a pipe cannot be read twice, so the run that measures has no input; if it "
                     "needs that, redirect a file, or give --pace SIZE");
    }
    Measurement measurement;
    if (!pace_measure(launcher, "measuring its allocation", &measurement, error)) {
        return false;
    }
    *pace = pace_for_comparing(measurement);
    return !*launcher->run->observer->interrupted ||
           error_set(error, ERROR_INPUT, "it was interrupted before the run that is charted");
}

/* Runs that are to be compared must have one pace, unless the user sets another. */
static bool add_pace(const Launcher *launcher, GPtrArray *flags, GError **error)
{
    const Launch *launch = &launcher->run->plan->launch;
    const bool asked = launch->pace > 0 || launch->measure_pace;
    if (!user_flags_allow(launcher->user_flags, PACE_FLAGS, "--pace", asked ? error : NULL)) {
        if (!asked && rts_last_option(launcher->user_flags, "-i") == NULL) {
            pace_add_flags(pace_guessed(launcher), flags);
        }
        return !asked;
    }
    Pace pace = launch->pace > 0 ? (Pace){.bytes = launch->pace} : pace_recorded(launcher);
    if (pace.bytes == 0 && launch->measure_pace && !measure_pace(launcher, &pace, error)) {
        return false;
    }
    pace_add_flags(pace.bytes > 0 ? pace : pace_guessed(launcher), flags);
    return true;
}

/* The scheduler's events can be most of a log, so they are asked for only where they are drawn. */
static const char *log_flag(const Plan *plan)
{
    if ((plan->kind->needs & PART_TICKY) != 0) {
        return "-lT";
    }
    return (plan_parts(plan) & (PART_THREADS | PART_SPARKS)) != 0 ? "-l" : RTS_BRIEF_LOG;
}

static bool can_follow_eventlog(const Launcher *launcher)
{
    return launcher_has_eventlog(launcher) && rts_can_flush(&launcher->origin);
}

static bool choose_flags(const Launcher *launcher, const RunRequest *request, GError **error)
{
    const Plan *plan = launcher->run->plan;
    if (request->takes_censuses && (!add_breakdown(launcher, request->flags, error) ||
                                    !add_pace(launcher, request->flags, error))) {
        return false;
    }
    if (!launcher_has_eventlog(launcher)) {
        return plan->kind->of_censuses ||
               error_set(error, ERROR_INPUT,
                         "the %s chart needs an eventlog; add `ghc-options: -eventlog` to the "
                         "executable in the cabal file, and build it again",
                         plan->kind->name);
    }
    if (rts_last_option(launcher->user_flags, "-l") == NULL) {
        g_ptr_array_add(request->flags, g_strdup(log_flag(plan)));
    }
    if (plan->follow && can_follow_eventlog(launcher)) {
        g_ptr_array_add(request->flags, g_strdup("--eventlog-flush-interval=1"));
    }
    return true;
}

/* Returns whether a gate cut the following short. */
static bool chart_log(const Launcher *launcher, const Baselines *baselines, char *log,
                      const _Atomic bool *writer_gone)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    g_ptr_array_add(inputs, log);
    Plan plan = *launcher->run->plan;
    plan.inputs = inputs;
    const RunContext run = {&plan, launcher->run->guard, launcher->run->observer};
    if (writer_gone != NULL) {
        return follow_input(&run, baselines, writer_gone);
    }
    g_ptr_array_unref(write_outputs(&run, baselines, NULL));
    return false;
}

/* An eventlog that is not flushed shows nothing for long, whereas the .hp file has each census at
 * once. */
static void follow_run(const Launcher *launcher, const Baselines *baselines, const ProgramRun *run)
{
    const bool by_hp = launcher->run->plan->kind->of_censuses && !can_follow_eventlog(launcher);
    g_autofree char *log = g_strconcat(run->stem, by_hp ? ".hp" : ".eventlog", NULL);
    if (chart_log(launcher, baselines, log, child_gone(run->child))) {
        child_stop(run->child);
    }
}

static void report_ending(const Launcher *launcher, Ending ending)
{
    g_autofree char *how = ending_text(ending);
    if (ending_is_failure(ending)) {
        launcher_say(launcher, SEVERITY_FAILURE, "it %s; the outputs show what it had logged", how);
    } else if (ending.stopped) {
        launcher_say(launcher, SEVERITY_WARNING, "it was stopped%s",
                     ending.timed_out ? " at the time limit" : "");
    }
}

bool run_once(const Launcher *launcher, const Baselines *baselines, GError **error)
{
    const bool follows = launcher->run->plan->follow;
    const RunRequest request = {launcher->program->name, "running",
                                g_ptr_array_new_with_free_func(g_free), .logs = true,
                                .takes_censuses = wants_censuses(launcher) ||
                                                  users_breakdown(launcher->user_flags) != NULL};

    if (!choose_flags(launcher, &request, error)) {
        g_ptr_array_unref(request.flags);
        return false;
    }
    g_autoptr(ProgramRun) run = launcher_start(launcher, request, error);
    if (run == NULL) {
        return false;
    }
    if (follows) {
        follow_run(launcher, baselines, run);
    }
    program_run_wait(run);
    report_ending(launcher, run->ending);
    g_autofree char *log = program_run_log(run);
    if (log != NULL && !follows) {
        chart_log(launcher, baselines, log, NULL);
    }
    return log != NULL ||
           error_set(error, ERROR_INPUT, "it wrote no log; try the command above by itself");
}
