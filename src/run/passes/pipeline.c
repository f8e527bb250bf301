#include "run/passes/pipeline.h"

#include "analysis/query/patterns.h"
#include "run/passes/pictures.h"
#include "run/passes/reading.h"
#include "run/passes/reporting.h"
#include "run/passes/shared_scales.h"
#include "run/passes/suite.h"

static void warn_of_unused_rules(const char *option, const GPtrArray *rules, GPtrArray *messages)
{
    for (guint i = 0; rules != NULL && i < rules->len; i++) {
        const BandRule *rule = rules->pdata[i];
        if (!rule->used) {
            messages_warn_of(messages, WARNING_RULE_UNUSED,
                             DETAILS(option, g_regex_get_pattern(rule->pattern)));
        }
    }
}

/* Inputs are read and drawn in parallel. Between the two, one thread settles what they share. */
void publish_results(const RunContext *run, const Baselines *baselines, const GPtrArray *results)
{
    const Plan *plan = run->plan;
    const Gates gates = run_gates(run);
    g_autoptr(GPtrArray) messages = messages_new();
    write_gathered_sections(run, results, messages);
    if (run->stage != STAGE_REFRESH) {
        add_to_history(&plan->judging, results, messages);
    }
    g_auto(Suite) suite = suite_of(&gates, results, baselines, messages);
    suite_write(run, &suite, messages);
    g_autoptr(Figure) grid = share_figure(plan, results);
    g_autoptr(Palette) palette = share_colours(&plan->pictures, results, grid, messages);
    share_axes(&plan->pictures, results);
    if (palette != NULL && outputs_have_pictures(&plan->outputs)) {
        draw_pictures(run, results, suite.rows, grid, palette, messages);
    }
    warn_of_unused_rules("--rename", plan->charts.query.renames, messages);
    warn_of_unused_rules("--color",
                         outputs_have_pictures(&plan->outputs) ? plan->pictures.colour_rules : NULL,
                         messages);
    messages_deliver(messages, run->observer);
}

GPtrArray *write_outputs(const RunContext *run, const Baselines *baselines, Input *given)
{
    GPtrArray *results = read_inputs(run, baselines, given);
    publish_results(run, baselines, results);
    return results;
}
