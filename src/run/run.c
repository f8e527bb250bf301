#include "run/run.h"

#include "run/diagnosis/pipeline.h"
#include "run/files/claims.h"
#include "run/launch/once.h"
#include "run/passes/following.h"
#include "run/passes/pipeline.h"
#include "run/passes/shared_scales.h"
#include "run/passes/suite.h"

static void launch_program(const RunContext *run, const Baselines *baselines, GPtrArray *messages)
{
    GError *error = NULL;
    g_autoptr(Launcher) launcher = launcher_open(run, &error);
    if (launcher != NULL && run->plan->launch.diagnose) {
        diagnose_program(launcher, &error);
    } else if (launcher != NULL) {
        run_once(launcher, baselines, &error);
    }
    if (error != NULL) {
        messages_take_error(messages, run->plan->launch.command[0], &error);
    }
}

static void run_passes(const Plan *plan, const Observer *observer, GPtrArray *messages)
{
    g_autoptr(Guard) guard = guard_new();
    g_autoptr(Baselines) baselines = claim_files(plan, guard, messages)
                                         ? baselines_load(plan, &plan->charts.query, messages)
                                         : NULL;
    if (baselines == NULL || !check_colours(&plan->pictures, messages) ||
        !check_history(&plan->judging, messages)) {
        return;
    }
    protect_all(guard, baselines->files, "an input, the baseline");
    messages_deliver(messages, observer);
    const RunContext run = {plan, &plan->charts.query, guard, observer, STAGE_FINAL};

    if (plan_launches(plan)) {
        launch_program(&run, baselines, messages);
    } else if (plan_diagnoses(plan) && plan->watch.of_process) {
        GError *error = NULL;
        if (!diagnose_process(&run, &error)) {
            messages_take_error(messages, plan->inputs.paths->pdata[0], &error);
        }
    } else if (plan_diagnoses(plan)) {
        diagnose_logs(&run);
    } else if (plan->watch.of_process) {
        follow_process(&run, plan->watch.pid, baselines, NULL);
    } else if (plan->watch.follow) {
        follow_input(&run, plan->inputs.paths->pdata[0], baselines, NULL);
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
