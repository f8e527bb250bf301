#include "cli/combinations.h"

#include "base/limits.h"
#include "cli/idle_options.h"
#include "cli/targets.h"
#include "cli/values.h"

static bool check_combinations(const Plan *plan, GError **error)
{
    const Query *query = &plan->charts.query;
    double from = 0;
    double to = 0;
    if (query->from != NULL && query->to != NULL && clock_parse(query->clock, query->from, &from) &&
        clock_parse(query->clock, query->to, &to) && to < from) {
        return error_set(error, ERROR_USAGE, "--to %s comes before --from %s; swap them", query->to,
                         query->from);
    }
    if (query->from != NULL && clock_parse(query->clock, query->from, &from) &&
        plan->pictures.look.limit.x > 0 && plan->pictures.look.limit.x <= from) {
        return error_set(error, ERROR_USAGE, "--x-max must be later than --from %s", query->from);
    }
    if (plan->judging.gates.limit_increase && plan->judging.baselines->len == 0) {
        return error_set(
            error, ERROR_USAGE,
            "--max-increase needs a run to compare with; give --baseline FILE or --history FILE");
    }
    if (plan->judging.baselines->len > 0 && (plan->charts.kind->accepts & SCOPE_BASELINE) == 0) {
        return error_set(
            error, ERROR_USAGE,
            "--baseline does not work with this chart; use --chart heap, memory or all");
    }
    if (query_has_overlay(query) &&
        (plan->pictures.look.style == STYLE_PERCENT || plan->pictures.look.style == STYLE_STREAM)) {
        return error_set(error, ERROR_USAGE,
                         "--overlay needs a vertical axis in bytes, which this --style does not "
                         "have; use --style area or lines");
    }
    return true;
}

static bool check_suite(const Plan *plan, GError **error)
{
    if (plan->judging.history_file != NULL && plan->judging.label == NULL) {
        return error_set(error, ERROR_USAGE,
                         "--history needs a name for this build; give --label TEXT");
    }
    if (plan->judging.gates.accept && plan->judging.history_file == NULL &&
        plan->judging.baselines->len == 0) {
        return error_set(error, ERROR_USAGE, "--accept records a build; give --history FILE");
    }
    if (plan->judging.label != NULL && plan->judging.history_file == NULL &&
        plan->judging.baselines->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "--label names a build in a history; give --history FILE");
    }
    if (plan->pictures.totals &&
        (plan->charts.all_kinds || (plan->charts.kind->accepts & SCOPE_BASELINE) == 0 ||
         plan->inputs.paths->len > LIMIT_PANELS)) {
        return error_set(
            error, ERROR_USAGE,
            "--totals works only with --chart heap or memory, and with at most %d inputs",
            LIMIT_PANELS);
    }
    if (plan->pictures.grid && (plan->charts.all_kinds || plan_diagnoses(plan) ||
                                (plan->charts.kind->accepts & SCOPE_AXES) == 0 ||
                                plan->inputs.paths->len > LIMIT_PANELS)) {
        return error_set(error, ERROR_USAGE,
                         "--grid works only with a single --chart that has a time axis, and with "
                         "at most %d inputs; for more inputs, give --overview FILE",
                         LIMIT_PANELS);
    }
    if (plan->inputs.names->len > plan->inputs.paths->len + (plan->judging.baselines->len > 0)) {
        return error_set(error, ERROR_USAGE,
                         "--name is given more often than there are runs; give one for each input, "
                         "and then one for the baseline");
    }
    return true;
}

static bool check_following(Plan *plan, GError **error)
{
    if (plan->charts.query.last > 0 &&
        (plan->charts.query.from != NULL || plan->charts.query.to != NULL)) {
        return error_set(
            error, ERROR_USAGE,
            "--last cannot be combined with --from or --to; leave out one or the other");
    }
    if (plan->watch.follow ? plan->inputs.paths->len > 1 : plan->watch.every > 0) {
        return error_set(error, ERROR_USAGE, "%s",
                         plan->watch.follow ? "--follow takes one input; run hp2chart once for each"
                                            : "--every is for --follow; give that too");
    }
    if (plan->watch.pid > 0 && !plan->watch.of_process &&
        (!plan->watch.follow || g_str_equal(plan->inputs.paths->pdata[0], "-"))) {
        return error_set(error, ERROR_USAGE,
                         "--pid reads a running process, and takes no input file; leave out the "
                         "file, or add --follow to follow that process's log");
    }
    plan->watch.snapshot_every = plan->watch.every;
    if (plan->watch.follow && plan->watch.every == 0) {
        plan->watch.every = 2;
    }
    return true;
}

/* --diagnose with --pid and no program starts nothing: it is the diagnosis of that process. */
static void settle_diagnosis_of_process(Plan *plan)
{
    if (plan->launch.diagnose && plan->watch.pid > 0 && plan->inputs.paths->len == 0 &&
        !plan->launch.once && !plan->charts.kind_chosen) {
        plan->launch.diagnose = false;
        plan->charts.kind = DIAGNOSIS_KIND;
        plan->charts.kind_chosen = true;
    }
}

static bool check_launch(Plan *plan, GError **error)
{
    const LaunchPlan *launch = &plan->launch;
    if (!plan_launches(plan)) {
        const bool watches = plan_diagnoses(plan) && plan->watch.pid > 0;
        return (launch->breakdown == BREAKDOWN_UNKNOWN && launch->pace == 0 &&
                launch->load == NULL && !launch->measure_pace &&
                (launch->time_limit == 0 || watches) && launch->keep == NULL) ||
               error_set(
                   error, ERROR_USAGE,
                   "--breakdown, --load, --pace, --time-limit and --keep are for a program that "
                   "hp2chart starts; give --run");
    }
    if (plan->inputs.paths->len == 0) {
        return error_set(error, ERROR_USAGE,
                         "no program; end the command with -- PROGRAM and its arguments");
    }
    if (plan->watch.pid > 0) {
        return error_set(error, ERROR_USAGE,
                         "a program that hp2chart starts is sampled anyway; leave out --pid");
    }
    if (launch->diagnose && (launch->once || (plan->charts.kind_chosen && !plan_diagnoses(plan)))) {
        return error_set(error, ERROR_USAGE,
                         "--diagnose chooses its own runs and charts; leave out --run and --chart");
    }
    if (launch->diagnose || plan_diagnoses(plan)) {
        plan->launch.diagnose = plan->charts.kind_chosen = true;
        plan->charts.kind = DIAGNOSIS_KIND;
        return launch->breakdown == BREAKDOWN_UNKNOWN ||
               error_set(error, ERROR_USAGE,
                         "--diagnose chooses its own runs; leave out --breakdown");
    }
    return true;
}

static bool check_diagnosis(const Plan *plan, GError **error)
{
    const Gates *gates = &plan->judging.gates;
    if (!plan_diagnoses(plan)) {
        return true;
    }
    if (plan->pictures.look.no_verdicts) {
        return error_set(error, ERROR_USAGE,
                         "--no-verdicts cannot be used with a diagnosis; for a figure without "
                         "verdicts, draw one of its logs");
    }
    if (gates->limit_peak || gates->limit_resident || gates->require_baseline ||
        plan->judging.history_file != NULL || plan->watch.follow) {
        return error_set(error, ERROR_USAGE,
                         "the only gate on a diagnosis is --fail-on-leak, and a diagnosis cannot "
                         "use --history or --follow; for those or for other gates, use --run");
    }
    return true;
}

static bool read_x_max(Settings *settings, GError **error)
{
    const ClockKind clock = settings->plan.charts.query.clock;
    double *limit = &settings->plan.pictures.look.limit.x;
    return settings->x_max == NULL ||
           (clock_parse(clock, settings->x_max, limit) && *limit >= 1e-6) ||
           value_reject((Value){"--x-max", settings->x_max, error},
                        clock == CLOCK_ALLOCATION
                            ? "a size such as 200M"
                            : "a time above zero, such as 2.5, 200ms or 10min");
}

/* Given --history but no --baseline, --max-increase compares with the history. */
static void compare_with_history(JudgingPlan *judging)
{
    if (judging->gates.limit_increase && judging->baselines->len == 0 &&
        judging->history_file != NULL) {
        g_ptr_array_add(judging->baselines, (void *)judging->history_file);
    }
}

/* For --pid without a file: makes the process the only input, and picks the default chart. */
static void settle_process(Plan *plan)
{
    plan->watch.of_process = true;
    g_ptr_array_add(plan->inputs.paths, g_strdup_printf("process %u", plan->watch.pid));
    if (!plan->watch.follow && !plan->charts.kind_chosen) {
        plan->charts.kind = SNAPSHOT_KIND;
        plan->charts.kind_chosen = true;
    }
}

/* Under the name hp2ps, no input means a filter from standard input to standard output. */
static bool settle_inputs(Settings *settings, GError **error)
{
    GPtrArray *paths = settings->plan.inputs.paths;
    if (settings->plan.watch.pid > 0 && paths->len == 0) {
        settle_process(&settings->plan);
    }
    if (settings->as_hp2ps && paths->len == 0) {
        g_ptr_array_add(paths, g_strdup("-"));
    }
    if (settings->as_hp2ps && g_str_equal(paths->pdata[0], "-") &&
        settings->output_paths->len == 0) {
        g_ptr_array_add(settings->output_paths, (void *)"-");
    }
    return paths->len > 0 ||
           error_set(error, ERROR_USAGE, "no input; give an eventlog or a .hp file, or see --help");
}

static void settle_pictures(const Settings *settings, PicturePlan *pictures)
{
    pictures->look.axis_from_zero = (pictures->shared_axes & SHARE_TIME) != 0;
    pictures->grid |= pictures->totals;
    pictures->sideways = settings->as_hp2ps && !settings->upright;
    pictures->look.one_line_title &= !settings->two_line_title;
    if (pictures->totals && !settings->legend_chosen) {
        pictures->look.legend = LEGEND_DIRECT;
    }
    if (pictures->look.logarithmic) {
        pictures->look.style = STYLE_LINES;
    }
}

bool settings_complete(Settings *settings, GError **error)
{
    Plan *plan = &settings->plan;
    const PlotStyle style = plan->pictures.look.style;
    compare_with_history(&plan->judging);
    settle_diagnosis_of_process(plan);
    settle_pictures(settings, &plan->pictures);
    plan->judging.gates.recorded = plan->judging.history_file != NULL;
    plan->judging.gates.launched = plan_launches(plan);
    plan->judging.gates.part_is_meant = plan->watch.follow;
    if (!check_launch(plan, error) || !check_diagnosis(plan, error) ||
        !settle_inputs(settings, error) || !read_x_max(settings, error) ||
        !check_following(plan, error) || !check_combinations(plan, error) ||
        !check_suite(plan, error) || !targets_derive(settings, error)) {
        return false;
    }
    plan->charts.kind_chosen |= plan->pictures.grid; /* a grid's panels must all be of one kind */
    warn_of_idle_options(settings, style);
    return true;
}
