#include "run/launch/once.h"

#include "profile/rts.h"
#include "run/launch/pace.h"
#include "run/launch/run_flags.h"
#include "run/passes/following.h"
#include "run/passes/pipeline.h"

/* With the leak gate, a timed run of fewer than FEW_CENSUSES is repeated, paced for
 * CENSUSES_FOR_LEAKS. */
enum { FEW_CENSUSES = 20, CENSUSES_FOR_LEAKS = 60 };

/* The run that is charted, and what is known before it. */
typedef struct {
    const Launcher *launcher;
    RunRequest request;
    Method recorded;
    bool may_pace; /* the user's runtime flags leave the pace to us */
    Measurement plain;
} Setup;

static bool is_compared(const JudgingPlan *judging)
{
    return judging->gates.limit_increase || judging->history_file != NULL;
}

static bool measure(Setup *setup, const char *announcement, GError **error)
{
    g_autofree char *name = g_strconcat(setup->request.name, ".measure", NULL);
    setup->request.keeps_input = true;
    return pace_measure(setup->launcher, name, announcement, &setup->plain, error) &&
           (setup->plain.finish != FINISH_INTERRUPTED ||
            error_set(error, ERROR_INPUT,
                      "it was interrupted during a preliminary run, so there is nothing to chart"));
}

/* Sets setup->request.pace. Runs to be compared are paced by allocation, so that they are
 * repeatable, unless the baseline was timed or the program runs into the time limit. */
static bool choose_pace(Setup *setup, GError **error)
{
    const Plan *plan = setup->launcher->run->plan;
    const Method *recorded = &setup->recorded;
    Pace *pace = &setup->request.pace;
    const bool by_default =
        recorded->known ? recorded->paced : is_compared(&plan->judging) && !plan->watch.follow;
    if (setup->may_pace) {
        pace->bytes = plan->launch.pace > 0 ? plan->launch.pace : recorded->pace;
    }
    if (setup->may_pace && pace->bytes == 0 && (plan->launch.measure_pace || by_default)) {
        if (!measure(setup, "measuring its allocation", error)) {
            return false;
        }
        const bool repeats = plan->launch.measure_pace || setup->plain.finish != FINISH_TIME_LIMIT;
        if (repeats && setup->plain.allocated > 0) {
            *pace = pace_for_comparing(&setup->plain);
        }
    }
    if (pace->bytes == 0 && rts_last_option(setup->launcher->flags.binding, "-i") == NULL) {
        *pace = pace_guessed(setup->launcher);
    }
    return true;
}

/* Measures the resident size in a run without censuses, since those distort it either way: they add
 * collections, and a pace adds a nursery. */
static bool measure_resident(Setup *setup, GError **error)
{
    const Plan *plan = setup->launcher->run->plan;
    if (!plan->judging.gates.limit_resident || plan->watch.follow ||
        setup->request.pace.bytes == 0) {
        return true;
    }
    if (setup->plain.finish == FINISH_UNKNOWN &&
        !measure(setup, "measuring its resident size", error)) {
        return false;
    }
    setup->request.plain_resident = setup->plain.resident;
    return true;
}

/* Prefers the allocation clock, since only a mean that is weighted by allocation is repeatable. It
 * is not used if the user or the baseline has another clock, or an option is given in seconds. */
static ClockKind clock_for(const Setup *setup)
{
    const Plan *plan = setup->launcher->run->plan;
    const Query *query = &plan->charts.query;
    const bool needs_seconds = query->from != NULL || query->to != NULL || query->notes != NULL ||
                               plan->pictures.look.limit.x > 0 ||
                               plan->charts.kind->needs_seconds || plan->charts.all_kinds;
    if (query->clock_chosen || needs_seconds || !launcher_has_eventlog(setup->launcher)) {
        return query->clock;
    }
    if (setup->recorded.known && !setup->recorded.clock_free) {
        return setup->recorded.clock == CLOCK_CENSUS ? query->clock : setup->recorded.clock;
    }
    return is_compared(&plan->judging) && setup->request.pace.bytes > 0 ? CLOCK_ALLOCATION
                                                                        : query->clock;
}

/* Reports a failed or stopped program. A failure is exit 1, or exit 3 if a gate has failed. */
static void report_ending(const ProgramRun *run, RunVerdict verdict)
{
    g_autofree char *failure = program_run_failure(run);
    if (failure != NULL) {
        launcher_say(run->launcher, verdict == RUN_FAILED ? SEVERITY_GATE : SEVERITY_FAILURE,
                     "it %s%s", failure,
                     run->request.bare ? "" : "; the outputs show what it had logged");
    } else if (run->facts.finish != FINISH_NORMAL) {
        launcher_say(run->launcher, SEVERITY_WARNING, "it was stopped%s",
                     run->ending.stop == STOP_TIME_LIMIT ? " at the time limit" : "");
    }
}

static LaunchFacts finish_followed(void *context, bool cut_short)
{
    ProgramRun *run = context;
    if (cut_short) {
        child_stop(run->child);
    }
    program_run_wait(run);
    return run->facts;
}

/* Follows the .hp file if the runtime cannot flush its eventlog, which would then show nothing for
 * a long time. The .hp file gets each census at once. */
static bool follow_run(const Setup *setup, const RunContext *context, const Baselines *baselines,
                       GError **error)
{
    const Launcher *launcher = setup->launcher;
    g_autoptr(ProgramRun) run = program_run_start(launcher, &setup->request, error);
    if (run == NULL) {
        return false;
    }
    const bool by_hp = context->plan->charts.kind->of_censuses && !run_flushes_eventlog(launcher);
    g_autofree char *log = g_strconcat(run->stem, by_hp ? ".hp" : ".eventlog", NULL);
    const LogWriter writer = {child_gone(run->child), finish_followed, run,
                              setup->request.pace.bytes, setup->launcher->program};
    report_ending(run, follow_input(context, log, baselines, &writer));
    return true;
}

/* True if the run may be repeated, paced, should the leak gate get too few timed censuses. */
static bool may_run_again(const Setup *setup)
{
    return setup->launcher->run->plan->judging.gates.forbid_leaks && setup->may_pace &&
           setup->request.pace.bytes == 0 && !setup->recorded.known;
}

static bool pace_for_second_run(Setup *setup, const ProgramRun *first, const Profile *log,
                                GError **error)
{
    for (TraceCursor step = trace_start(&log->allocations); trace_next(&step);) {
        setup->plain.allocated += step.reading.value;
    }
    if (setup->plain.allocated == 0 && !measure(setup, "measuring its allocation", error)) {
        return false;
    }
    setup->request.pace = pace_for_censuses(&setup->plain, CENSUSES_FOR_LEAKS);
    setup->request.plain_resident = first->resident;
    setup->request.announcement = "it ended before the timer took enough censuses, so it runs "
                                  "again, with censuses paced by allocation";
    setup->request.hidden = true;
    setup->may_pace = false;
    return true;
}

static bool chart_run(Setup *setup, const RunContext *context, const Baselines *baselines,
                      GError **error)
{
    const Launcher *launcher = setup->launcher;
    setup->request.keeps_input |= may_run_again(setup);
    g_autoptr(ProgramRun) run = program_run_start(launcher, &setup->request, error);
    if (run == NULL) {
        return false;
    }
    program_run_wait(run);
    g_autoptr(Input) input = program_run_read(run, plan_reading(context->plan, context->query));
    if (may_run_again(setup) && run->facts.finish == FINISH_NORMAL && input->profile != NULL &&
        samples_row_count(input->profile->censuses) < FEW_CENSUSES) {
        return pace_for_second_run(setup, run, input->profile, error) &&
               chart_run(setup, context, baselines, error);
    }
    g_autoptr(GPtrArray) results = write_outputs(context, baselines, g_steal_pointer(&input));
    report_ending(run, ((const InputResult *)results->pdata[0])->row->verdict);
    return true;
}

/* Runs the program and charts it. If clock_for picks another clock, the baselines are reread. */
static bool run_and_chart(Setup *setup, const Baselines *baselines, GError **error)
{
    RunContext context = *setup->launcher->run;
    if (context.plan->watch.follow) {
        return follow_run(setup, &context, baselines, error);
    }
    Query query = *context.query;
    query.clock = clock_for(setup);
    context.query = &query;
    g_autoptr(GPtrArray) said_before = messages_new();
    g_autoptr(Baselines) reread = query.clock != baselines->query->clock
                                      ? baselines_load(context.plan, &query, said_before)
                                      : NULL;
    return chart_run(setup, &context, reread != NULL ? reread : baselines, error);
}

/* Runs the program unchanged and takes snapshots of it, for when its runtime accepts no options or
 * the chart needs a snapshot. */
static bool run_with_snapshots(const Launcher *launcher, const Baselines *baselines, GError **error)
{
    const Plan *plan = launcher->run->plan;
    const bool needs_log = plan->launch.pace > 0 || plan->launch.measure_pace ||
                           plan->launch.keep != NULL ||
                           (plan->launch.breakdown != BREAKDOWN_UNKNOWN &&
                            plan->launch.breakdown != BREAKDOWN_CLOSURE_TYPE);
    const ChartKind *kind = plan->charts.kind;
    if (needs_log || !(kind->of_snapshot || kind->is_gated || kind->stands_in)) {
        return program_check_open(launcher->program, error) &&
               error_set(error, ERROR_USAGE,
                         "--chart %s reads the program itself, and writes no log; leave out "
                         "--pace, --breakdown and --keep",
                         kind->name);
    }
    g_autoptr(ProgramRun) run = program_run_start_bare(launcher, error);
    if (run == NULL) {
        return false;
    }
    const LogWriter writer = {child_gone(run->child), finish_followed, run, 0, launcher->program};
    report_ending(run, follow_process(launcher->run, child_id(run->child), baselines, &writer));
    return true;
}

bool run_once(Launcher *launcher, const Baselines *baselines, GError **error)
{
    const Plan *plan = launcher->run->plan;
    if (launcher->program->closed || plan->charts.kind->of_snapshot) {
        return run_with_snapshots(launcher, baselines, error);
    }
    const char *name = launcher->program->name;
    const bool asks_for_pace = plan->launch.pace > 0 || plan->launch.measure_pace;
    g_autoptr(GPtrArray) flags = run_flags(launcher, error);
    if (flags == NULL) {
        return false;
    }
    Setup setup = {launcher,
                   {name, "running", flags, .log_flag = run_log_flag(launcher), .logs = true,
                    .takes_censuses = run_takes_censuses(launcher)},
                   baselines_method(baselines, text_or(inputs_name(&plan->inputs, 0), name)),
                   .may_pace = user_flags_allow(&launcher->flags, PACE_FLAGS, "--pace",
                                                asks_for_pace ? error : NULL)};
    const bool done = (setup.may_pace || !asks_for_pace) &&
                      launcher_claim_folder(launcher, name, error) &&
                      (!setup.request.takes_censuses ||
                       (choose_pace(&setup, error) && measure_resident(&setup, error))) &&
                      run_and_chart(&setup, baselines, error);
    measurement_clear(&setup.plain);
    return done;
}
