#include "run/plan.h"

bool plan_wants_pictures(const Plan *plan)
{
    bool wanted = false;
    for (guint i = 0; i < plan->targets->len; i++) {
        wanted |= format_is_picture(plan_target(plan, i)->format);
    }
    for (guint i = 0; i < plan->overviews->len; i++) {
        wanted |= format_is_picture(g_array_index(plan->overviews, Target, i).format);
    }
    return wanted;
}

bool plan_explores(const Plan *plan)
{
    bool explores = false;
    for (guint i = 0; i < plan->targets->len; i++) {
        explores |= plan_target(plan, i)->format->explores;
    }
    return explores && !plan->grid;
}

bool plan_uses_standard_output(const Plan *plan)
{
    const GArray *const lists[] = {plan->targets, plan->overviews};
    bool used = false;
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            const char *path = text_or(g_array_index(lists[list], Target, i).path, "");
            used |= g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout") ||
                    g_str_equal(path, "/dev/fd/1");
        }
    }
    return used;
}

bool plan_judges(const Plan *plan)
{
    return gates_any(&plan->gates) || plan->baselines->len > 0 || plan->overviews->len > 0 ||
           plan->annotate || plan->gates.require_baseline || plan->history_file != NULL;
}

bool plan_judges_without_censuses(const Plan *plan)
{
    return !gates_need_censuses(&plan->gates) &&
           (plan->kind != DEFAULT_KIND || plan->gates.limit_resident ||
            gates_measure(&plan->gates, MEASURE_ALLOCATION));
}

bool plan_joins(const Plan *plan)
{
    return plan->kind->joining != NULL && plan->kind->joining->across_inputs;
}

guint plan_subjects(const Plan *plan)
{
    return plan_joins(plan) ? 1 : plan->inputs->len;
}

bool plan_shares_bands(const Plan *plan, const ChartKind *kind, const Answer *answer)
{
    return plan_wants_pictures(plan) && (kind->accepts & SCOPE_RANKING) != 0 &&
           plan->query.sort == SORT_DEFAULT && answer->origin.breakdown != BREAKDOWN_ERA;
}

size_t plan_band_room(const Plan *plan)
{
    return plan->query.max_bands > 0 ? MIN(plan->query.max_bands, page_band_room(&plan->look)) : 0;
}

const char *plan_name(const Plan *plan, size_t input)
{
    return input < plan->names->len ? plan->names->pdata[input] : NULL;
}

static bool names_marker(const Query *query, const char *bound)
{
    double seconds = 0;
    return bound != NULL && !clock_parse(query->clock, bound, &seconds);
}

LogParts plan_parts(const Plan *plan)
{
    const Query *query = &plan->query;
    const bool by_name =
        query->notes != NULL || names_marker(query, query->from) || names_marker(query, query->to);
    LogParts parts = query_has_overlay(query) || query->clock == CLOCK_ALLOCATION ||
                             query->clock == CLOCK_MUTATOR
                         ? PART_MEMORY
                         : 0;
    parts |= by_name || !query->no_markers ? PART_MARKERS : 0;
    parts |= by_name || query->messages != NULL ? PART_MESSAGES : 0;
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        parts |= plan->all_kinds || plan_explores(plan) || *kind == plan->kind ? (*kind)->needs : 0;
    }
    return parts;
}

bool target_gathers(const Plan *plan, const Target *target)
{
    return target->path != NULL && (plan_subjects(plan) > 1 || (plan->all_kinds && target->stream &&
                                                                !target->format->explores));
}

void plan_warn_of_ignored(const Plan *plan, const ChartKind *kind, const char *file,
                          GPtrArray *warnings)
{
    for (guint i = 0; i < plan->scoped_options->len; i++) {
        const ScopedOption *option = &g_array_index(plan->scoped_options, ScopedOption, i);
        const Scopes accepts = kind->accepts | (plan->all_kinds ? SCOPE_TREE : 0);
        if ((accepts & option->scope) != option->scope) {
            warnings_add(warnings, WARNING_OPTION_IGNORED, file, 0,
                         DETAILS(option->name.text, shown("on the %s chart", kind->name).text));
        }
    }
}
