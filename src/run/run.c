#include "run/run.h"

#include "run/pictures.h"
#include "run/reading.h"
#include "run/sharing.h"

/* Refuses a file that is named in two roles, before anything is written. */
static bool guard_files(const Plan *plan, Guard *guard, GPtrArray *messages)
{
    GError *error = NULL;
    for (guint i = 0; i < plan->inputs->len; i++) {
        guard_protect(guard, plan->inputs->pdata[i], "an input");
    }
    guard_protect(guard, plan->baseline_file, "an input, the baseline");
    if (plan->colours_file != NULL && !guard_allows(guard, plan->colours_file, &error)) {
        return messages_take_error(messages, plan->colours_file, &error);
    }
    guard_protect(guard, plan->colours_file, "an input, the colours file");
    g_autoptr(Guard) outputs = guard_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->targets->len; i++) {
        const Target *target = plan_target(plan, i);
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

/* Returns false if the run cannot go on. */
static bool load_baseline(const Plan *plan, Baseline **baseline, GPtrArray *messages)
{
    GError *error = NULL;
    if (plan->baseline_file == NULL) {
        return true;
    }
    *baseline = baseline_load(plan, plan->baseline_file, &error);
    if (*baseline == NULL) {
        return messages_take_error(messages, plan->baseline_file, &error);
    }
    for (guint i = 0; i < (*baseline)->warnings->len; i++) {
        messages_warn(messages, plan->baseline_file, (*baseline)->warnings->pdata[i]);
    }
    return true;
}

/* Inputs are read and drawn in parallel. Between the two, one thread settles what they share. */
static void run_passes(const Plan *plan, const Observer *observer, GPtrArray *messages)
{
    g_autoptr(Guard) guard = guard_new();
    g_autoptr(Baseline) baseline = NULL;
    if (!guard_files(plan, guard, messages) || !load_baseline(plan, &baseline, messages) ||
        !check_colours(plan, messages)) {
        return;
    }
    messages_deliver(messages, observer);
    const RunContext run = {plan, guard, observer};

    g_autoptr(GPtrArray) results = read_inputs(&run, baseline);
    write_gathered_sections(&run, results, messages);

    g_autoptr(Palette) palette = share_colours(plan, results, messages);
    share_axes(plan, results);

    if (palette != NULL && plan_wants_pictures(plan)) {
        draw_pictures(&run, results, palette, messages);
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
