#include "kinds/diagnosis/inquiry.h"

enum { WEIGHED_BANDS = 300 };

Inquiry *inquiry_new(void)
{
    Inquiry *inquiry = g_new(Inquiry, 1);
    *inquiry = (Inquiry){{.logs = g_ptr_array_new_with_free_func((GDestroyNotify)observation_free)},
                         g_array_new(FALSE, FALSE, sizeof(Exhibit)),
                         g_string_chunk_new(256)};
    return inquiry;
}

void inquiry_free(Inquiry *inquiry)
{
    for (guint i = 0; i < inquiry->exhibits->len; i++) {
        answer_free(exhibit_at(inquiry, i)->chart);
        g_bytes_unref(exhibit_at(inquiry, i)->records);
    }
    g_array_unref(inquiry->exhibits);
    g_ptr_array_unref(inquiry->evidence.logs);
    g_clear_pointer(&inquiry->evidence.sightings, sightings_free);
    g_string_chunk_free(inquiry->text);
    g_free(inquiry);
}

/* Returns `query` without the user's grouping and ranking, so that bands stay as logged. */
static Query query_for_weighing(Query query)
{
    query.grouping = GROUP_NONE;
    query.max_bands = WEIGHED_BANDS;
    query.trace_percent = 0;
    query.skip = 0;
    query.sort = SORT_DEFAULT;
    query.renames = query.hidden = query.isolated = NULL;
    query.table = false;
    return query;
}

/* Returns the query for a log's chart. It groups bands as the diagnosis does, and overlays the
 * sizes that the remarks of `weighed` mention. */
static Query query_for_drawing(Query query, const Profile *profile, const Answer *weighed)
{
    const bool outside = weighed->remarks[REMARK_OUTSIDE_HEAP].made;
    query.table = false;
    if (query.grouping == GROUP_NONE && weighed->origin.breakdown == BREAKDOWN_COST_CENTRE &&
        weighed->origin.format == FORMAT_EVENTLOG) {
        query.grouping = GROUP_OWN;
    }
    query.overlay[GAUGE_RESIDENT] |= outside;
    query.overlay[GAUGE_HEAP] |= (outside || weighed->remarks[REMARK_HEAP_SIZE_GROWS].made) &&
                                 profile->gauges[GAUGE_HEAP].count > 0;
    return query;
}

bool inquiry_add_log(Inquiry *inquiry, const Profile *profile, const char *file, const Query *query,
                     GError **error)
{
    file = text_keep(inquiry->text, file);
    const Query weighing = query_for_weighing(*query);
    g_autoptr(Answer) weighed = kind_answer(DEFAULT_KIND, profile, file, &weighing, error);
    if (weighed == NULL) {
        return false;
    }
    const Query drawing = query_for_drawing(*query, profile, weighed);
    const Exhibit exhibit = {kind_answer(DEFAULT_KIND, profile, file, &drawing, error),
                             (double)profile->end / NANOS_PER_SECOND, drawing, NULL};
    if (exhibit.chart == NULL) {
        return false;
    }
    answer_detach(exhibit.chart);
    g_array_append_val(inquiry->exhibits, exhibit);
    g_ptr_array_add(inquiry->evidence.logs, observation_of(weighed, query->own));
    return true;
}

static void keep_window(Sightings *sightings, const Answer *chart)
{
    GArray *all = sightings->all;
    static const double SLACK = 1e-6;
    const double *seconds = answer_seconds(chart);
    for (guint i = all->len; i-- > 0;) {
        const double time = g_array_index(all, Sighting, i).seconds;
        if (time < seconds[0] - SLACK || time > seconds[chart->count - 1] + SLACK) {
            if (i + 1 == all->len) {
                sightings->tail = (Tail){0, 0};
            }
            g_array_remove_index(all, i);
        }
    }
}

bool inquiry_add_snapshots(Inquiry *inquiry, const Profile *profile, Sightings *sightings,
                           const char *name, const Query *query, GError **error)
{
    g_autoptr(Sightings) owned = sightings;
    Query unfiltered = *query;
    unfiltered.include = unfiltered.exclude = NULL;
    if (!inquiry_add_log(inquiry, profile, name, &unfiltered, error)) {
        return false;
    }
    const guint last = inquiry->exhibits->len - 1;
    keep_window(sightings, exhibit_at(inquiry, last)->chart);
    if (sightings->all->len == 0) {
        return error_set(error, ERROR_INPUT,
                         "there was too little free memory to see who holds its heap");
    }
    sightings->log = inquiry->evidence.logs->pdata[last];
    sightings_set_filters(sightings, query->include, query->exclude);
    sightings->own = query->own;
    inquiry->evidence.sightings = g_steal_pointer(&owned);
    return true;
}

Answer *inquiry_chart_of(const Inquiry *inquiry, const Observation *log)
{
    guint index = 0;
    g_ptr_array_find(inquiry->evidence.logs, log, &index);
    return exhibit_at(inquiry, index)->chart;
}
