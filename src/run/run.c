#include "run/run.h"

#include "run/launch/diagnosing.h"
#include "run/launch/once.h"
#include "run/passes/following.h"
#include "run/passes/pipeline.h"
#include "run/passes/shared_scales.h"
#include "run/passes/suite.h"

static bool guard_targets(const GArray *targets, const Guard *guard, Guard *outputs,
                          GPtrArray *messages)
{
    GError *error = NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);
        if (target->path == NULL || target->stream ||
            !g_hash_table_add(seen, (void *)target->path)) {
            continue;
        }
        if (!guard_allows(guard, target->path, &error) ||
            !guard_allows(outputs, target->path, &error)) {
            return messages_take_error(messages, target->path, &error);
        }
        guard_protect(outputs, target->path, "another output");
    }
    return true;
}

static void protect_all(Guard *guard, const GPtrArray *paths, const char *role)
{
    for (guint i = 0; i < paths->len; i++) {
        guard_protect(guard, paths->pdata[i], role);
    }
}

/* For a file that is read and then changed; `path` may be NULL. */
static bool claim(Guard *guard, const char *path, const char *role, GPtrArray *messages)
{
    GError *error = NULL;
    if (path != NULL && !guard_allows(guard, path, &error)) {
        return messages_take_error(messages, path, &error);
    }
    guard_protect(guard, path, role);
    return true;
}

/* Refuses a file that is named in two roles, before anything is written. A history may be the
 * baseline too. */
static bool guard_files(const Plan *plan, Guard *guard, GPtrArray *messages)
{
    protect_all(guard, plan->inputs, "an input");
    if (!claim(guard, plan->history_file, "the history", messages)) {
        return false;
    }
    protect_all(guard, plan->baselines, "an input, the baseline");
    g_autoptr(Guard) outputs = guard_new();
    return claim(guard, plan->colours_file, "an input, the colours file", messages) &&
           guard_targets(plan->targets, guard, outputs, messages) &&
           guard_targets(plan->overviews, guard, outputs, messages);
}

static void launch_program(const RunContext *run, const Baselines *baselines, GPtrArray *messages)
{
    GError *error = NULL;
    g_autoptr(Launcher) launcher = launcher_open(run, &error);
    if (launcher == NULL ||
        !(run->plan->launch.diagnose ? run_to_diagnose : run_once)(launcher, baselines, &error)) {
        messages_take_error(messages, run->plan->launch.command[0], &error);
    }
}

static void run_passes(const Plan *plan, const Observer *observer, GPtrArray *messages)
{
    g_autoptr(Guard) guard = guard_new();
    g_autoptr(Baselines) baselines =
        guard_files(plan, guard, messages) ? baselines_load(plan, messages) : NULL;
    if (baselines == NULL || !check_colours(plan, messages) || !check_history(plan, messages)) {
        return;
    }
    protect_all(guard, baselines_files(baselines), "an input, the baseline");
    messages_deliver(messages, observer);
    const RunContext run = {plan, guard, observer};

    if (plan_launches(plan)) {
        launch_program(&run, baselines, messages);
    } else if (plan->follow) {
        follow_input(&run, baselines, NULL);
    } else {
        g_ptr_array_unref(write_outputs(&run, baselines, NULL));
    }
}

void run_plan(const Plan *plan, const Observer *observer)
{
    g_autoptr(GPtrArray) messages = messages_new();
    for (guint i = 0; i < plan->warnings->len; i++) {
        messages_warn(messages, NULL, plan->warnings->pdata[i]);
    }
    run_passes(plan, observer, messages);
    messages_deliver(messages, observer);
}
