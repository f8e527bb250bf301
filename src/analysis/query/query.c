#include "analysis/query/query.h"

const char *const GROUPING_NAMES[] = {"none", "stack", "cost-centre",  "module", "package",
                                      "file", "type",  "closure-type", "own",    NULL};
const char *const SORT_NAMES[] = {"size", "peak", "growth", "stddev", "name", "change", NULL};

Query query_default(void)
{
    return (Query){
        .clock = CLOCK_PROGRAM, .max_bands = 15, .trace_percent = 1, .sort = SORT_DEFAULT};
}

void query_clear(Query *query)
{
    GPtrArray **const lists[] = {&query->include, &query->exclude, &query->renames,
                                 &query->notes,   &query->hidden,  &query->isolated};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_clear_pointer(lists[i], g_ptr_array_unref);
    }
    g_clear_pointer(&query->own, g_regex_unref);
    g_clear_pointer(&query->markers, g_regex_unref);
    g_clear_pointer(&query->messages, g_regex_unref);
}

bool query_filters_bands(const Query *query)
{
    return query->include != NULL || query->exclude != NULL || query->hidden != NULL ||
           query->isolated != NULL || query->skip > 0;
}

bool query_has_overlay(const Query *query)
{
    return query->overlay[GAUGE_LIVE] || query->overlay[GAUGE_BLOCKS] ||
           query->overlay[GAUGE_HEAP] || query->overlay[GAUGE_RESIDENT];
}

bool query_shows_marker(const Query *query, const Marker *marker)
{
    const GRegex *pattern = marker->message ? query->messages : query->markers;
    return !(marker->message ? pattern == NULL : query->no_markers) &&
           (pattern == NULL || g_regex_match(pattern, marker->label, 0, NULL));
}
