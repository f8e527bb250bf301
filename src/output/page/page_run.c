#include "output/page/page_run.h"

#include "analysis/query/timeline.h"
#include "output/page/page_bands.h"
#include "output/page/page_events.h"

#include <math.h>

enum { MOST_MARKERS = 20000, MARKER_CHARACTERS = 100 };

/* Writes a clock as its readings at the times where its pace changes. If those are too many, it
 * keeps some, and the `censuses`, at which the clock then stays exact. */
static void put_clock(RunWriter *writer, const Clock *clock, const GArray *censuses)
{
    const ClockKind kind = clock_facts(clock).kind;
    g_autoptr(GArray) corners = clock_corners(clock);
    const size_t stride = corners->len / writer->most_events + 1;
    g_autoptr(GArray) walls = g_array_new(FALSE, FALSE, sizeof(Nanos));
    for (size_t i = 0; i < corners->len; i += stride) {
        g_array_append_val(walls, g_array_index(corners, Nanos, i));
    }
    if (stride > 1) {
        writer->thinned = true;
        g_array_append_vals(walls, censuses->data, censuses->len);
        g_array_append_val(walls, g_array_index(corners, Nanos, corners->len - 1));
        g_array_sort(walls, compare_by_time);
    }
    g_autofree uint64_t *readings = g_new(uint64_t, walls->len);
    for (guint i = 0; i < walls->len; i++) {
        const double reading = clock_reading(clock, g_array_index(walls, Nanos, i));
        readings[i] =
            (uint64_t)llround(kind == CLOCK_ALLOCATION ? reading : reading * NANOS_PER_SECOND);
    }
    put_open(&writer->columns.json, NULL, '{');
    put_string(&writer->columns.json, "name", CLOCK_NAMES[kind]);
    put_member_column(&writer->columns, "walls", walls, 0);
    put_column(&writer->columns, "readings", readings, walls->len);
    put_close(&writer->columns.json, '}');
}

/* JSON has only its own clock, and on the allocation clock the seconds too. */
static bool offers_clock(const PageSource *source, ClockKind kind)
{
    const ClockKind own = source->answer->clock.kind;
    if (source->stored) {
        return kind == own || (kind == CLOCK_PROGRAM && own >= CLOCK_ALLOCATION) ||
               (kind == CLOCK_MUTATOR && own == CLOCK_CENSUS);
    }
    return kind != CLOCK_ALLOCATION || source->profile->allocations.count > 0;
}

static void put_clocks(RunWriter *writer, const GArray *censuses)
{
    put_open(&writer->columns.json, "clocks", '[');
    for (ClockKind kind = 0; kind < CLOCK_CENSUS; kind++) {
        g_autoptr(Clock) clock =
            offers_clock(writer->source, kind) ? clock_new(writer->source->profile, kind) : NULL;
        if (clock != NULL && clock_facts(clock).kind == kind) {
            put_clock(writer, clock, censuses);
        }
    }
    put_close(&writer->columns.json, ']');
}

static void put_markers(RunWriter *writer)
{
    JsonWriter *json = &writer->columns.json;
    const GArray *markers = writer->source->profile->markers;
    g_autoptr(GArray) walls = g_array_new(FALSE, FALSE, sizeof(Nanos));
    put_open(json, "markers", '{');
    put_open(json, "labels", '[');
    for (guint i = 0; i < markers->len; i += markers->len / MOST_MARKERS + 1) {
        const Marker *marker = &g_array_index(markers, Marker, i);
        if (query_shows_marker(writer->source->query, marker)) {
            g_autofree char *label = text_abridge(marker->label, MARKER_CHARACTERS);
            put_string(json, NULL, label);
            g_array_append_val(walls, marker->time);
        }
    }
    put_close(json, ']');
    put_member_column(&writer->columns, "walls", walls, 0);
    put_close(json, '}');
}

/* A note that is placed by a marker's name has that marker's `wall`. Any other has a `time` on the
 * author's clock. */
static void put_notes(JsonWriter *json, const Timeline *timeline)
{
    const GPtrArray *notes = timeline->query->notes;
    put_open(json, "notes", '[');
    for (guint i = 0; notes != NULL && i < notes->len; i++) {
        char *const *note = notes->pdata[i];
        double time = 0;
        Nanos wall = 0;
        put_open(json, NULL, '{');
        put_string(json, "place", note[0]);
        put_string(json, "label", note[1]);
        if (clock_parse(timeline->query->clock, note[0], &time)) {
            put_number(json, "time", time, 9);
        } else if (timeline_find_moment(timeline, note[0], -1, &wall)) {
            put_count(json, "wall", wall);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

/* The author's clock and window, and the notes that were placed on that clock. */
static void put_asked(JsonWriter *json, const PageSource *source)
{
    const Query *query = source->query;
    g_autoptr(Clock) clock = clock_new(source->profile, query->clock);
    g_autoptr(Clock) program =
        query->clock == CLOCK_ALLOCATION ? clock_new(source->profile, CLOCK_PROGRAM) : NULL;
    g_autoptr(Answer) scratch = answer_new("");
    Timeline timeline = {source->profile, query, clock, program != NULL ? program : clock, 0, 0};
    const bool windowed = timeline_open(&timeline, scratch, NULL) && scratch->windowed;
    put_open(json, "asked", '{');
    put_string(json, "clock", CLOCK_NAMES[clock_facts(clock).kind]);
    put_number(json, "from",
               windowed && (query->from != NULL || query->last > 0) ? timeline.from : (double)NAN,
               9);
    put_number(json, "to", windowed && query->to != NULL ? timeline.to : (double)NAN, 9);
    put_close(json, '}');
    put_notes(json, &timeline);
}

GBytes *page_run(const PageSource *source)
{
    enum { MOST_EVENTS = 60000, LEAST_EVENTS = 2000 };
    const Profile *profile = source->profile;
    RunWriter writer = {columns_begin(), source,
                        MAX(MOST_EVENTS / source->runs, (unsigned)LEAST_EVENTS), false};
    JsonWriter *json = &writer.columns.json;
    const bool rereadable = !g_str_equal(source->answer->file, "-") &&
                            (source->stored || profile->origin.format != FORMAT_PROCESS);
    put_string(json, "file", rereadable ? source->answer->file : NULL);
    put_bool(json, "stored", source->stored);
    put_bool(json, "closed", source->closed);
    put_bool(json, "profiled", profile->origin.profiling_build);
    put_count(json, "end", profile->end);
    put_asked(json, source);
    put_markers(&writer);
    g_autoptr(GArray) censuses = page_put_censuses(&writer);
    put_clocks(&writer, censuses);
    page_put_ticky(&writer);
    page_put_threads(&writer);
    page_put_sparks(&writer);
    page_put_sizes(&writer);
    page_put_pauses(&writer);
    put_bool(json, "thinned", writer.thinned);
    return columns_finish(&writer.columns);
}
