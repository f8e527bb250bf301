#include "run/launch/run_flags.h"

#include "profile/rts.h"

#include <string.h>

/* Returns the user's breakdown flag, or NULL. A longer flag, such as -hcMain, is a filter. */
static const char *users_breakdown(const Launcher *launcher)
{
    const GPtrArray *flags = launcher->flags.binding;
    for (guint i = 0; i < flags->len; i++) {
        if (g_str_has_prefix(flags->pdata[i], "-h") && strlen(flags->pdata[i]) <= strlen("-hc")) {
            return flags->pdata[i];
        }
    }
    return NULL;
}

bool run_takes_censuses(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    return plan->charts.kind->of_censuses || gates_need_censuses(&plan->judging.gates) ||
           plan->launch.breakdown != BREAKDOWN_UNKNOWN || plan->launch.pace > 0 ||
           plan->launch.measure_pace || users_breakdown(launcher) != NULL;
}

bool run_flushes_eventlog(const Launcher *launcher)
{
    return launcher_has_eventlog(launcher) && rts_can_flush(&launcher->origin);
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

static Breakdown best_breakdown(const Program *program)
{
    if (program->profiled) {
        return BREAKDOWN_COST_CENTRE;
    }
    return program->has_info_tables ? BREAKDOWN_INFO_TABLE : BREAKDOWN_CLOSURE_TYPE;
}

static bool add_breakdown(const Launcher *launcher, GPtrArray *flags, GError **error)
{
    const char *theirs = users_breakdown(launcher);
    Breakdown breakdown = launcher->run->plan->launch.breakdown;
    if (theirs != NULL) {
        return breakdown == BREAKDOWN_UNKNOWN ||
               g_str_equal(theirs, breakdown_names(breakdown)->flag) ||
               user_flags_allow(&launcher->flags, (const char *const[]){theirs, NULL},
                                "--breakdown", error);
    }
    if (breakdown == BREAKDOWN_UNKNOWN) {
        breakdown = best_breakdown(launcher->program);
    }
    rts_add_census_flags(&launcher->origin, breakdown, flags);
    return check_breakdown(launcher, breakdown, error);
}

/* The scheduler's events can be most of a log, so they are asked for only where they are drawn. */
const char *run_log_flag(const Launcher *launcher)
{
    const Plan *plan = launcher->run->plan;
    if (rts_last_option(launcher->flags.binding, "-l") != NULL) {
        return NULL;
    }
    if ((plan->charts.kind->needs & PART_TICKY) != 0) {
        return "-lT";
    }
    return (plan_reading(plan, launcher->run->query).parts & (PART_THREADS | PART_SPARKS)) != 0
               ? "-l"
               : RTS_BRIEF_LOG;
}

GPtrArray *run_flags(const Launcher *launcher, GError **error)
{
    const Plan *plan = launcher->run->plan;
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    if (run_takes_censuses(launcher) && !add_breakdown(launcher, flags, error)) {
        return NULL;
    }
    if (!launcher_has_eventlog(launcher) && !plan->charts.kind->of_censuses) {
        error_set(error, ERROR_INPUT,
                  "the %s chart needs an eventlog; add `ghc-options: -eventlog` to the executable "
                  "in the cabal file, and build it again",
                  plan->charts.kind->name);
        return NULL;
    }
    if (plan->watch.follow && run_flushes_eventlog(launcher)) {
        g_ptr_array_add(flags, g_strdup("--eventlog-flush-interval=1"));
    }
    return g_steal_pointer(&flags);
}
