#include "analysis/timeline.h"

#include <math.h>
#include <string.h>

enum { LISTED_MARKERS = 20 };

static bool fail_unknown_marker(const Profile *profile, const char *option, const char *name,
                                GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < profile->markers->len; i++) {
        const Marker *marker = &g_array_index(profile->markers, Marker, i);
        if (marker->message || !g_hash_table_add(seen, (void *)marker->label)) {
            continue;
        }
        if (g_hash_table_size(seen) > LISTED_MARKERS) {
            g_string_append(known, ", …");
            break;
        }
        g_autofree char *label = text_abridge(marker->label, 40);
        text_join_printf(known, ", ", "'%s'", label);
    }
    if (known->len == 0) {
        return error_set(error, ERROR_INPUT,
                         "%s '%s' is not a time, and the log has no markers; give seconds, or call "
                         "traceMarkerIO in the program and use its eventlog",
                         option, name);
    }
    return error_set(error, ERROR_INPUT,
                     "%s '%s' is neither a time nor a marker; the markers are %s", option, name,
                     known->str);
}

/* A name stands for the first marker that has it after `after`, or else the last one before. */
static bool resolve_bound(const Timeline *timeline, const char *option, const char *text,
                          double after, double *seconds, GError **error)
{
    if (text == NULL || parse_seconds(text, seconds)) {
        return true;
    }
    const GArray *markers = timeline->profile->markers;
    bool found = false;
    for (guint i = 0; i < markers->len && !(found && *seconds > after); i++) {
        const Marker *marker = &g_array_index(markers, Marker, i);
        if (strcmp(marker->label, text) == 0) {
            *seconds = clock_seconds(timeline->clock, marker->time);
            found = true;
        }
    }
    return found || fail_unknown_marker(timeline->profile, option, text, error);
}

static void take_markers(const Timeline *timeline, View *view)
{
    const Query *query = timeline->query;
    const GArray *markers = timeline->profile->markers;
    for (guint i = 0; i < markers->len; i++) {
        const Marker *marker = &g_array_index(markers, Marker, i);
        const GRegex *pattern = marker->message ? query->messages : query->markers;
        if ((marker->message ? pattern == NULL : query->no_markers) ||
            (pattern != NULL && !g_regex_match(pattern, marker->label, 0, NULL))) {
            continue;
        }
        const ViewMarker shown = {clock_seconds(timeline->clock, marker->time), marker->label,
                                  marker->message};
        if (timeline_holds(timeline, shown.time)) {
            g_array_append_val(view->markers, shown);
        }
    }
    view->marker_count = view->markers->len;
}

static void note_bound(GString *note, const char *word, const char *text, double seconds)
{
    double number = 0;
    if (text != NULL && parse_seconds(text, &number)) {
        g_string_append_printf(note, " %s %s", word, show_seconds(seconds).text);
    } else if (text != NULL) {
        g_string_append_printf(note, " %s “%s” (%s)", word, text, show_seconds(seconds).text);
    }
}

static void note_circumstances(const Timeline *timeline, View *view)
{
    const Query *query = timeline->query;
    if (view->origin.state == STATE_UNFINISHED) {
        view_note(view, "Unfinished log: it is cut short");
    } else if (view->origin.state == STATE_DAMAGED) {
        view_note(view, "Damaged log: parts of it were skipped");
    }
    if (view->windowed) {
        g_autoptr(GString) note = g_string_new("Window");
        note_bound(note, "from", query->from, timeline->from);
        note_bound(note, query->from != NULL ? "to" : "up to", query->to, timeline->to);
        view_note(view, "%s", note->str);
    }
    if (query->clock_chosen && view->clock.kind != query->clock &&
        view->clock.kind != CLOCK_CENSUS) {
        view_warn(view,
                  "%s, so the %s clock is used; for the %s clock give an eventlog made with "
                  "plain +RTS -l",
                  view->origin.format == FORMAT_HP ? "a .hp file has only its own times"
                                                   : "the log has no GC events",
                  CLOCK_NAMES[view->clock.kind], CLOCK_NAMES[query->clock]);
    }
}

static const char *describe_selection(const Query *query, GStringChunk *pool)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *const bounds[] = {query->from, query->to};
    const GPtrArray *const filters[] = {query->include, query->exclude};
    for (size_t i = 0; i < 2; i++) {
        if (bounds[i] != NULL) {
            text_join_printf(text, " ", "%s %s", i == 0 ? "--from" : "--to", bounds[i]);
        }
        for (guint at = 0; filters[i] != NULL && at < filters[i]->len; at++) {
            text_join_printf(text, " ", "%s %s", i == 0 ? "--include" : "--exclude",
                             g_regex_get_pattern(filters[i]->pdata[at]));
        }
    }
    return text_keep_bytes(pool, bytes_in(text));
}

bool timeline_open(Timeline *timeline, View *view, GError **error)
{
    const Query *query = timeline->query;
    const Profile *profile = timeline->profile;
    timeline->from = 0;
    timeline->to = (double)INFINITY;
    if (!resolve_bound(timeline, "--from", query->from, -1, &timeline->from, error) ||
        !resolve_bound(timeline, "--to", query->to, timeline->from, &timeline->to, error)) {
        return false;
    }
    if ((query->from != NULL || query->to != NULL) &&
        clock_facts(timeline->clock).kind == CLOCK_CENSUS) {
        return error_set(error, ERROR_NO_DATA,
                         "its sample times are meaningless, so it has no window; "
                         "use the run's .hp file");
    }
    if (timeline->to < timeline->from) {
        return error_set(error, ERROR_INPUT,
                         "the window is empty: --to (%s) comes before --from (%s)",
                         show_seconds(timeline->to).text, show_seconds(timeline->from).text);
    }
    view->origin = profile->origin;
    view->selection = describe_selection(query, view->text);
    view->clock = clock_facts(timeline->clock);
    view->windowed = query->from != NULL || query->to != NULL;
    for (guint i = 0; i < profile->warnings->len; i++) {
        view_warn(view, "%s", (const char *)profile->warnings->pdata[i]);
    }
    note_circumstances(timeline, view);
    if (view->clock.kind != CLOCK_CENSUS) {
        take_markers(timeline, view);
    }
    return true;
}

bool timeline_fail_empty(const Timeline *timeline, const char *thing, Nanos first, Nanos last,
                         GError **error)
{
    return error_set(
        error, ERROR_NO_DATA,
        "the window holds no %s: they run from %s to %s of %s time; widen --from and --to", thing,
        show_seconds(clock_seconds(timeline->clock, first)).text,
        show_seconds(clock_seconds(timeline->clock, last)).text,
        CLOCK_NAMES[clock_facts(timeline->clock).kind]);
}

bool timeline_take_rows(const Timeline *timeline, const Samples *samples, const char *thing,
                        View *view, size_t *first, GError **error)
{
    const Row *rows = samples_rows(samples);
    const size_t count = samples_row_count(samples);
    size_t end = count;
    *first = 0;
    while (*first < end && clock_seconds(timeline->clock, rows[*first].time) < timeline->from) {
        ++*first;
    }
    while (end > *first && clock_seconds(timeline->clock, rows[end - 1].time) > timeline->to) {
        end--;
    }
    if (*first == end) {
        return timeline_fail_empty(timeline, thing, rows[0].time, rows[count - 1].time, error);
    }
    view_set_count(view, end - *first);
    for (size_t i = 0; i < view->count; i++) {
        view->times[i] = clock_seconds(timeline->clock, rows[*first + i].time);
    }
    return true;
}

/* The axis starts at zero and reaches a marker just past the data, unless that would leave much
 * of the chart empty. */
void timeline_close(const Timeline *timeline, View *view)
{
    const double first = view->times[0] - (view->intervals != NULL ? view->intervals[0] : 0);
    const double last = view->times[view->count - 1];
    const bool late_start = view->count > 1 && first > last / 2 && first < last;
    view->from = timeline->query->from == NULL && late_start ? first : fmin(timeline->from, first);
    view->to = last;
    const double reach = last + 0.15 * (last - view->from);
    for (guint i = 0; i < view->markers->len; i++) {
        const double time = g_array_index(view->markers, ViewMarker, i).time;
        view->to = time <= reach || view->count < 10 ? fmax(view->to, time) : view->to;
    }
    if (isfinite(timeline->to)) {
        const double end = clock_seconds(timeline->clock, timeline->profile->end);
        view->to = fmax(last, fmin(timeline->to, end));
    }
}

bool timeline_add_overlay(const Timeline *timeline, View *view, const char *key, const char *label,
                          const GArray *readings)
{
    Overlay overlay = {key, label, 0, g_new(double, readings->len), g_new(uint64_t, readings->len),
                       0};
    for (guint i = 0; i < readings->len; i++) {
        const Reading reading = g_array_index(readings, Reading, i);
        const double time = clock_seconds(timeline->clock, reading.time);
        if (timeline_holds(timeline, time)) {
            overlay.times[overlay.count] = time;
            overlay.values[overlay.count++] = reading.value;
            overlay.peak = MAX(overlay.peak, reading.value);
        }
    }
    g_array_append_val(view->overlays, overlay);
    if (overlay.count == 0) {
        g_array_set_size(view->overlays, view->overlays->len - 1);
    }
    return overlay.count > 0;
}
