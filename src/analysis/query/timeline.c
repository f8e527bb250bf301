#include "analysis/query/timeline.h"

#include "base/limits.h"
#include "profile/rts.h"

#include <math.h>
#include <string.h>

enum { LISTED_MARKERS = 20 };

static bool fail_unknown_marker(const Timeline *timeline, const char *option, const char *name,
                                GError **error)
{
    const Profile *profile = timeline->profile;
    const char *quantity = timeline->query->clock == CLOCK_ALLOCATION ? "a size" : "a time";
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
                         "%s '%s' is not %s, and the log has no markers; give a number, or add "
                         "markers to the program with traceMarkerIO and use its eventlog",
                         option, name, quantity);
    }
    return error_set(error, ERROR_INPUT, "%s '%s' is neither %s nor a marker; the markers are %s",
                     option, name, quantity, known->str);
}

typedef struct {
    size_t row;
    uint64_t total;
} Fullest;

static void note_if_fullest(void *context, size_t row, const Entry *entries, size_t count)
{
    Fullest *fullest = context;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].value;
    }
    if (total > fullest->total || (total == fullest->total && row < fullest->row)) {
        *fullest = (Fullest){row, total};
    }
}

/* The time of the first census that has the highest total, whatever the query filters out. */
static Nanos time_of_peak(const Samples *censuses)
{
    Fullest fullest = {0, 0};
    samples_visit(censuses, 0, samples_row_count(censuses), note_if_fullest, &fullest);
    return samples_rows(censuses)[fullest.row].time;
}

bool timeline_find_moment(const Timeline *timeline, const char *name, double after, Nanos *wall)
{
    const Profile *profile = timeline->profile;
    bool found = false;
    for (guint i = 0; i < profile->markers->len; i++) {
        const Marker *marker = &g_array_index(profile->markers, Marker, i);
        if (strcmp(marker->label, name) == 0) {
            *wall = marker->time;
            found = true;
            if (clock_reading(timeline->clock, *wall) > after) {
                break;
            }
        }
    }
    if (!found && g_str_equal(name, "peak") && samples_row_count(profile->censuses) > 0) {
        *wall = time_of_peak(profile->censuses);
        found = true;
    }
    return found;
}

/* Sets *seconds from `text`, a clock reading or a name for timeline_find_moment; NULL leaves it
 * unchanged. Fails on an unknown name. */
static bool resolve_bound(const Timeline *timeline, const char *option, const char *text,
                          double after, double *seconds, GError **error)
{
    if (text == NULL || clock_parse(timeline->query->clock, text, seconds)) {
        return true;
    }
    Nanos wall = 0;
    if (!timeline_find_moment(timeline, text, after, &wall)) {
        return fail_unknown_marker(timeline, option, text, error);
    }
    *seconds = clock_reading(timeline->clock, wall);
    return true;
}

static double start_of_last(const Timeline *timeline)
{
    const Profile *profile = timeline->profile;
    const Samples *samples =
        samples_row_count(profile->censuses) > 0 ? profile->censuses : profile->ticks[0];
    const size_t count = samples_row_count(samples);
    const Nanos newest = count > 0 ? samples_rows(samples)[count - 1].time : profile->end;
    const double seconds =
        fmax(0, round(NANOS_PER_SECOND *
                      (clock_reading(timeline->seconds, newest) - timeline->query->last)) /
                    NANOS_PER_SECOND);
    return timeline->seconds == timeline->clock || seconds == 0
               ? seconds
               : clock_reading(timeline->clock, clock_wall_time(timeline->seconds, seconds));
}

static void take_markers(const Timeline *timeline, Answer *answer)
{
    const Query *query = timeline->query;
    const GArray *markers = timeline->profile->markers;
    for (guint i = 0; i < markers->len; i++) {
        const Marker *marker = &g_array_index(markers, Marker, i);
        if (!query_shows_marker(query, marker)) {
            continue;
        }
        const TimedMarker shown = {clock_reading(timeline->clock, marker->time),
                                   clock_reading(timeline->seconds, marker->time), marker->label,
                                   marker->message, false};
        if (timeline_holds(timeline, shown.time)) {
            g_array_append_val(answer->markers, shown);
        }
    }
}

/* Adds each --note as a marker. A note placed by a marker's name replaces that marker. */
static bool take_notes(const Timeline *timeline, Answer *answer, GError **error)
{
    const GPtrArray *notes = timeline->query->notes;
    for (guint i = 0; notes != NULL && i < notes->len; i++) {
        char *const *note = notes->pdata[i];
        TimedMarker marker = {.label = note[1]};
        if (!resolve_bound(timeline, "--note", note[0], -1, &marker.time, error)) {
            return false;
        }
        marker.seconds =
            answer->clock.kind == CLOCK_ALLOCATION
                ? clock_reading(timeline->seconds, clock_wall_time(timeline->clock, marker.time))
                : marker.time;
        guint place = 0;
        while (place < answer->markers->len &&
               g_array_index(answer->markers, TimedMarker, place).time < marker.time) {
            place++;
        }
        if (place < answer->markers->len &&
            g_str_equal(g_array_index(answer->markers, TimedMarker, place).label, note[0])) {
            g_array_remove_index(answer->markers, place);
        }
        if (!timeline_holds(timeline, marker.time) ||
            marker.time > clock_reading(timeline->clock, timeline->profile->end)) {
            answer_warn(answer, WARNING_NOTE_OUTSIDE, DETAILS(note[0]));
        } else if (marker.label[0] != '\0') {
            marker.noted = true;
            g_array_insert_val(answer->markers, place, marker);
        }
    }
    return true;
}

static void note_bound(GString *note, const Answer *answer, const char *word, const char *text,
                       double seconds)
{
    double number = 0;
    if (text != NULL && clock_parse(answer->clock.kind, text, &number)) {
        text_join_printf(note, " ", "%s %s", word, show_moment(&answer->notation, seconds).text);
    } else if (text != NULL) {
        text_join_printf(note, " ", "%s “%s” (%s)", word, text,
                         show_moment(&answer->notation, seconds).text);
    }
}

static void note_circumstances(const Timeline *timeline, Answer *answer)
{
    const Query *query = timeline->query;
    if (answer->origin.state == STATE_UNFINISHED) {
        answer_note(answer, NOTE_UNFINISHED, NULL);
    } else if (answer->origin.state == STATE_DAMAGED) {
        answer_note(answer, NOTE_DAMAGED, NULL);
    }
    if (query->last > 0) {
        answer_note(answer, NOTE_LAST, show_seconds(query->last).text);
    } else if (answer->windowed) {
        g_autoptr(GString) note = g_string_new(NULL);
        note_bound(note, answer, "from", query->from, timeline->from);
        note_bound(note, answer, query->from != NULL ? "to" : "up to", query->to, timeline->to);
        answer_note(answer, NOTE_WINDOW, note->str);
    }
    if (query->clock_chosen && answer->clock.kind != query->clock &&
        answer->clock.kind != CLOCK_CENSUS) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 'g');
        answer_warn(answer, WARNING_OTHER_CLOCK,
                    DETAILS(CLOCK_NAMES[answer->clock.kind], CLOCK_NAMES[query->clock],
                            text_or(why, "the log has no GC events")));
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
    const GPtrArray *const keys[] = {query->hidden, query->isolated};
    for (size_t i = 0; i < 2; i++) {
        for (guint at = 0; keys[i] != NULL && at < keys[i]->len; at++) {
            text_join_printf(text, " ", "%s %s", i == 0 ? "--hide" : "--only",
                             (const char *)keys[i]->pdata[at]);
        }
    }
    if (query->last > 0) {
        text_join_printf(text, " ", "--last %ss", show_decimal(query->last, 9).text);
    }
    if (query->skip > 0) {
        text_join_printf(text, " ", "--skip %u", query->skip);
    }
    return text_keep_bytes(pool, bytes_in(text));
}

static void measure_runtime(const Timeline *timeline, RuntimeFigures *figures)
{
    const Profile *profile = timeline->profile;
    const Trace *const traces[] = {&profile->allocations, &profile->gauges[GAUGE_HEAP],
                                   &profile->gauges[GAUGE_LIVE], &profile->gauges[GAUGE_RESIDENT]};
    uint64_t *const results[] = {&figures->allocated, &figures->heap_size, &figures->live,
                                 &figures->resident};
    Nanos from = 0;
    Nanos to = 0;
    timeline_wall_window(timeline, &from, &to);
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        for (TraceCursor step = trace_start(traces[i]); trace_next(&step);) {
            const uint64_t value =
                step.reading.time >= from && step.reading.time <= to ? step.reading.value : 0;
            *results[i] = i == 0 ? MIN(*results[i] + value, LIMIT_TOTAL) : MAX(*results[i], value);
        }
    }
}

static Coverage coverage_of(const Timeline *timeline)
{
    const Profile *profile = timeline->profile;
    const size_t censuses = samples_row_count(profile->censuses);
    const Nanos end =
        censuses > 0 ? samples_rows(profile->censuses)[censuses - 1].time : profile->end;
    const Trace *resident = &profile->gauges[GAUGE_RESIDENT];
    const bool last_is_inside = timeline->query->last > 0 && timeline->from > 0;
    return (Coverage){last_is_inside || timeline->to <= clock_reading(timeline->clock, end),
                      profile->resident_cut &&
                          timeline->to > clock_reading(timeline->clock, resident->last.time)};
}

bool timeline_open(Timeline *timeline, Answer *answer, GError **error)
{
    const Query *query = timeline->query;
    const Profile *profile = timeline->profile;
    answer_set_origin(answer, profile->origin, clock_facts(timeline->clock));
    answer->notation.decimal = query->decimal;
    if (query->clock == CLOCK_ALLOCATION &&
        (profile->allocations.count == 0 || answer->clock.kind != CLOCK_ALLOCATION)) {
        g_autofree char *why = rts_why_not_logged(&answer->origin, 'g');
        return error_set(
            error, ERROR_NO_DATA,
            "--clock allocation: the log does not say how much was allocated at each census: %s",
            text_or(why, "use another clock"));
    }
    timeline->from = query->last > 0 ? start_of_last(timeline) : 0;
    timeline->to = (double)INFINITY;
    if (!resolve_bound(timeline, "--from", query->from, -1, &timeline->from, error) ||
        !resolve_bound(timeline, "--to", query->to, timeline->from, &timeline->to, error)) {
        return false;
    }
    answer->windowed = query->from != NULL || query->to != NULL || query->last > 0;
    if (answer->windowed && clock_facts(timeline->clock).kind == CLOCK_CENSUS) {
        return error_set(error, ERROR_NO_DATA,
                         "its sample times are meaningless, so --from, --to and --last cannot be "
                         "used; use the run's %s",
                         profile->origin.format == FORMAT_HP ? "eventlog" : ".hp file");
    }
    if (timeline->to < timeline->from) {
        return error_set(error, ERROR_INPUT,
                         "the window is empty: --to (%s) comes before --from (%s)",
                         show_moment(&answer->notation, timeline->to).text,
                         show_moment(&answer->notation, timeline->from).text);
    }
    answer->selection = describe_selection(query, answer->text);
    answer->sort = query->sort;
    answer->coverage = coverage_of(timeline);
    measure_runtime(timeline, &answer->runtime);
    warnings_copy(answer->warnings, profile->warnings, answer->file);
    note_circumstances(timeline, answer);
    if (answer->clock.kind != CLOCK_CENSUS) {
        take_markers(timeline, answer);
    }
    return take_notes(timeline, answer, error);
}

void timeline_wall_window(const Timeline *timeline, Nanos *from, Nanos *to)
{
    *to = MIN(clock_wall_time(timeline->clock, timeline->to), timeline->profile->end);
    *from = timeline->from > 0 ? MIN(*to, clock_wall_time(timeline->clock, timeline->from)) : 0;
}

size_t timeline_first_row(const Timeline *timeline, const Samples *samples)
{
    size_t first = 0;
    while (first < samples_row_count(samples) &&
           clock_reading(timeline->clock, samples_rows(samples)[first].time) < timeline->from) {
        first++;
    }
    return first;
}

void timeline_set_time(const Timeline *timeline, Answer *answer, size_t index, Nanos wall)
{
    answer->times[index] = clock_reading(timeline->clock, wall);
    if (answer->seconds != NULL) {
        answer->seconds[index] = clock_reading(timeline->seconds, wall);
    }
}

bool timeline_fail_empty(const Timeline *timeline, const Answer *answer, const char *thing,
                         Nanos first, Nanos last, GError **error)
{
    return error_set(
        error, ERROR_NO_DATA,
        "the window holds no %s: they run from %s to %s on the %s clock; widen --from and --to",
        thing, show_moment(&answer->notation, clock_reading(timeline->clock, first)).text,
        show_moment(&answer->notation, clock_reading(timeline->clock, last)).text,
        CLOCK_NAMES[answer->clock.kind]);
}

bool timeline_take_rows(const Timeline *timeline, const Samples *samples, const char *thing,
                        Answer *answer, size_t *first, GError **error)
{
    const Row *rows = samples_rows(samples);
    const size_t count = samples_row_count(samples);
    size_t end = count;
    *first = timeline_first_row(timeline, samples);
    while (end > *first && clock_reading(timeline->clock, rows[end - 1].time) > timeline->to) {
        end--;
    }
    if (*first == end) {
        return timeline_fail_empty(timeline, answer, thing, rows[0].time, rows[count - 1].time,
                                   error);
    }
    answer_set_count(answer, end - *first);
    for (size_t i = 0; i < answer->count; i++) {
        timeline_set_time(timeline, answer, i, rows[*first + i].time);
    }
    return true;
}

/* The axis starts at zero and reaches a marker just past the data, unless that would leave much
 * of the chart empty. */
void timeline_close(const Timeline *timeline, Answer *answer)
{
    const double first = answer->times[0] - (answer->intervals != NULL ? answer->intervals[0] : 0);
    const double last = answer->times[answer->count - 1];
    const bool late_start = answer->count > 1 && first > last / 2 && first < last;
    answer->from = timeline->query->from == NULL && timeline->query->last == 0 && late_start
                       ? first
                       : fmin(timeline->from, first);
    answer->to = last;
    const double reach = last + 0.15 * (last - answer->from);
    for (guint i = 0; i < answer->markers->len; i++) {
        const double time = g_array_index(answer->markers, TimedMarker, i).time;
        if (time <= reach || answer->count < 10) {
            answer->to = fmax(answer->to, time);
        }
    }
    if (isfinite(timeline->to)) {
        const double end = clock_reading(timeline->clock, timeline->profile->end);
        answer->to = fmax(last, fmin(timeline->to, end));
    }
}

bool timeline_add_overlay(const Timeline *timeline, Answer *answer, Overlay overlay,
                          const GArray *readings)
{
    overlay.times = g_new(double, readings->len);
    overlay.seconds = answer->seconds != NULL ? g_new(double, readings->len) : NULL;
    overlay.values = g_new(uint64_t, readings->len);
    for (guint i = 0; i < readings->len; i++) {
        const Reading reading = g_array_index(readings, Reading, i);
        const double time = clock_reading(timeline->clock, reading.time);
        if (timeline_holds(timeline, time)) {
            if (overlay.seconds != NULL) {
                overlay.seconds[overlay.count] = clock_reading(timeline->seconds, reading.time);
            }
            overlay.times[overlay.count] = time;
            overlay.values[overlay.count++] = reading.value;
            overlay.peak = MAX(overlay.peak, reading.value);
        }
    }
    g_array_append_val(answer->overlays, overlay);
    if (overlay.count == 0) {
        g_array_set_size(answer->overlays, answer->overlays->len - 1);
    }
    return overlay.count > 0;
}
