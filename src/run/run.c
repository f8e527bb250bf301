#include "run/run.h"

#include "run/pictures.h"
#include "run/reading.h"
#include "run/sharing.h"

static Guard *guard_inputs(const Plan *plan)
{
    Guard *guard = guard_new();
    for (guint i = 0; i < plan->inputs->len; i++) {
        guard_protect(guard, plan->inputs->pdata[i]);
    }
    guard_protect(guard, plan->baseline_file);
    guard_protect(guard, plan->colours_file);
    return guard;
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
    g_autoptr(Guard) guard = guard_inputs(plan);
    const RunContext run = {plan, guard, observer};
    g_autoptr(Baseline) baseline = NULL;
    if (!load_baseline(plan, &baseline, messages)) {
        return;
    }
    GError *error = NULL;
    g_autoptr(Palette) palette = load_palette(plan, &error);
    if (palette == NULL) {
        messages_take_error(messages, plan->colours_file, &error);
        return;
    }
    messages_deliver(messages, observer);

    g_autoptr(GPtrArray) results = read_inputs(&run, baseline);
    write_gathered_sections(&run, results, messages);

    if (!share_colours(plan, palette, results, &error)) {
        messages_take_error(messages, plan->colours_file, &error);
    }
    guard_protect(guard, plan->colours_file); /* it is a new file now */
    share_axes(plan, results);

    if (plan_wants_pictures(plan)) {
        draw_pictures(&run, results, palette, messages);
    }
}

void run_plan(const Plan *plan, const Observer *observer)
{
    g_autoptr(GPtrArray) messages = messages_new();
    run_passes(plan, observer, messages);
    messages_deliver(messages, observer);
}
