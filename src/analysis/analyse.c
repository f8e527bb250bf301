#include "analysis/analyse.h"

#include "analysis/kinds.h"

static const FillFunction FILL[CHART_KIND_COUNT] = {
    [CHART_HEAP] = heap_fill,   [CHART_MEMORY] = memory_fill, [CHART_STACKS] = stacks_fill,
    [CHART_TICKY] = ticky_fill, [CHART_SPARKS] = sparks_fill,
};

View *analyse(const Profile *profile, const char *file, ChartKind kind, const Query *query,
              GError **error)
{
    g_autoptr(View) view = view_new(kind, file);
    const bool of_censuses = kind == CHART_HEAP || kind == CHART_STACKS;
    g_autoptr(Clock) clock = clock_new(
        profile, of_censuses && profile->census_times_false ? CLOCK_CENSUS : query->clock);
    Timeline timeline = {.profile = profile, .query = query, .clock = clock};
    if (!timeline_open(&timeline, view, error) || !FILL[kind](&timeline, view, error)) {
        return NULL;
    }
    timeline_close(&timeline, view);
    return g_steal_pointer(&view);
}
