#include "run/plan.h"

bool plan_wants_pictures(const Plan *plan)
{
    bool wanted = false;
    for (guint i = 0; i < plan->targets->len; i++) {
        wanted |= format_is_picture(plan_target(plan, i)->format);
    }
    return wanted;
}

static bool names_marker(const char *bound)
{
    double seconds = 0;
    return bound != NULL && !parse_seconds(bound, &seconds);
}

LogParts plan_parts(const Plan *plan)
{
    const Query *query = &plan->query;
    const bool by_name = names_marker(query->from) || names_marker(query->to);
    LogParts parts = query_has_overlay(query) ? PART_MEMORY : 0;
    parts |= by_name || !query->no_markers ? PART_MARKERS : 0;
    parts |= by_name || query->messages != NULL ? PART_MESSAGES : 0;
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        parts |= plan->all_kinds || *kind == plan->kind ? (*kind)->needs : 0;
    }
    return parts;
}

bool target_gathers(const Plan *plan, const Target *target)
{
    return target->path != NULL && (plan->inputs->len > 1 || (plan->all_kinds && target->stream));
}
