#include "run/plan.h"
#include "base/files.h"

bool outputs_have_pictures(const OutputPlan *outputs)
{
    bool wanted = false;
    for (guint i = 0; i < outputs->targets->len; i++) {
        wanted |= format_is_picture(target_at(outputs->targets, i)->format);
    }
    for (guint i = 0; i < outputs->overviews->len; i++) {
        wanted |= format_is_picture(target_at(outputs->overviews, i)->format);
    }
    return wanted;
}

bool plan_draws(const Plan *plan)
{
    return outputs_have_pictures(&plan->outputs) || plan->pictures.colours_file != NULL;
}

bool plan_explores(const Plan *plan)
{
    bool explores = false;
    for (guint i = 0; i < plan->outputs.targets->len; i++) {
        explores |= target_at(plan->outputs.targets, i)->format->explores;
    }
    return explores && !plan->pictures.grid;
}

bool plan_has_pages(const Plan *plan)
{
    bool has = plan_explores(plan);
    for (guint i = 0; i < plan->outputs.overviews->len; i++) {
        has |= target_at(plan->outputs.overviews, i)->format->explores;
    }
    return has;
}

bool outputs_use_standard_output(const OutputPlan *outputs)
{
    const GArray *const lists[] = {outputs->targets, outputs->overviews};
    bool used = false;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            used |= files_is_standard_output(text_or(target_at(lists[list], i)->path, ""));
        }
    }
    return used;
}

bool plan_gates_or_records(const Plan *plan)
{
    return gates_any(&plan->judging.gates) || plan->outputs.overviews->len > 0 ||
           plan->outputs.annotate || plan->judging.gates.require_baseline ||
           plan->judging.history_file != NULL;
}

bool plan_judges(const Plan *plan)
{
    return plan_gates_or_records(plan) || plan->judging.baselines->len > 0;
}

bool plan_judges_without_censuses(const Plan *plan)
{
    return !gates_need_censuses(&plan->judging.gates) &&
           (!plan->charts.kind->is_gated || plan->judging.gates.limit_resident ||
            gates_measure(&plan->judging.gates, MEASURE_ALLOCATION));
}

guint plan_subjects(const Plan *plan)
{
    return plan_diagnoses(plan) ? 1 : plan->inputs.paths->len;
}

bool plan_shares_bands(const Plan *plan, const ChartKind *kind, const Answer *answer)
{
    return outputs_have_pictures(&plan->outputs) && (kind->accepts & SCOPE_RANKING) != 0 &&
           plan->charts.query.sort == SORT_DEFAULT && answer->origin.breakdown != BREAKDOWN_ERA;
}

size_t plan_band_room(const Plan *plan)
{
    return plan->charts.query.max_bands > 0
               ? MIN(plan->charts.query.max_bands, page_band_room(&plan->pictures.look))
               : 0;
}

const char *inputs_name(const InputPlan *inputs, size_t index)
{
    return index < inputs->names->len ? inputs->names->pdata[index] : NULL;
}

static bool names_marker(const Query *query, const char *bound)
{
    double seconds = 0;
    return bound != NULL && !clock_parse(query->clock, bound, &seconds);
}

ReadingPlan plan_reading(const Plan *plan, const Query *query)
{
    const bool by_name =
        query->notes != NULL || names_marker(query, query->from) || names_marker(query, query->to);
    LogParts parts = 0;
    if (query_has_overlay(query) || plan_has_pages(plan) || query->clock == CLOCK_ALLOCATION ||
        query->clock == CLOCK_MUTATOR) {
        parts |= PART_MEMORY;
    }
    if (by_name || !query->no_markers) {
        parts |= PART_MARKERS;
    }
    if (by_name || query->messages != NULL) {
        parts |= PART_MESSAGES;
    }
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        if (plan->charts.all_kinds || plan_explores(plan) || *kind == plan->charts.kind) {
            parts |= (*kind)->needs;
        }
    }
    const guint at_once = plan->inputs.paths != NULL ? MAX(plan->inputs.paths->len, 1U) : 1;
    return (ReadingPlan){parts, plan->inputs.show_arguments, MAX(plan->jobs / at_once, 1U)};
}

bool target_gathers(const Plan *plan, const Target *target)
{
    return target->path != NULL &&
           (plan_subjects(plan) > 1 ||
            (plan->charts.all_kinds && target->stream && !target->format->explores));
}

void charts_warn_of_ignored(const ChartPlan *charts, const ChartKind *kind, const char *file,
                            GPtrArray *warnings)
{
    for (guint i = 0; i < charts->scoped_options->len; i++) {
        const ScopedOption *option = &g_array_index(charts->scoped_options, ScopedOption, i);
        const Scopes accepts = kind->accepts | (charts->all_kinds ? SCOPE_TREE : 0);
        if ((accepts & option->scope) != option->scope) {
            warnings_add(warnings, WARNING_OPTION_IGNORED, file, 0,
                         DETAILS(option->name.text, shown("on the %s chart", kind->name).text));
        }
    }
}
