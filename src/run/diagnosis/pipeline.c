#include "run/diagnosis/pipeline.h"

#include "run/diagnosis/hunt.h"
#include "run/diagnosis/report.h"
#include "run/inputs/names.h"
#include "run/passes/reading.h"

static bool gather_log(Inquiry *inquiry, const RunContext *run, const char *path, GError **error)
{
    g_autoptr(Input) input = input_read(plan_reading(run->plan, run->query), path, NULL, error);
    return input != NULL && input_prepare(input, run, error) &&
           input_check_log(input, DIAGNOSIS_KIND, error) &&
           inquiry_add_log(inquiry, input->profile, path, run->query, error);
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

bool diagnose_program(Launcher *launcher, GError **error)
{
    g_autoptr(Inquiry) inquiry = inquiry_new();
    if (!hunt_in_runs(launcher, inquiry, error)) {
        return false;
    }
    report_diagnosis(launcher->run, inquiry, launcher->program->name, launcher->program->name);
    return true;
}
