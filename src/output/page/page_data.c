#include "output/page/page_data.h"

#include "analysis/bands/groups.h"
#include "analysis/stored/stored_names.h"

#include "output/page/page_rows.h"
#include "profile/names/ghc_names.h"

enum { MAX_MARKERS = 20000, MARKER_CHARACTERS = 100 };

/* The cost centres that bands refer to, each numbered once. */
typedef struct {
    GPtrArray *list;
    GHashTable *numbers;
} Frames;

static void put_stack(JsonWriter *json, const Band *band, const Frames *frames)
{
    put_open(json, "stack", '[');
    for (uint32_t i = 0; i < band->depth; i++) {
        void *centre = (void *)band->stack[i];
        if (!g_hash_table_contains(frames->numbers, centre)) {
            g_hash_table_insert(frames->numbers, centre, GUINT_TO_POINTER(frames->list->len));
            g_ptr_array_add(frames->list, centre);
        }
        put_count(json, NULL, GPOINTER_TO_UINT(g_hash_table_lookup(frames->numbers, centre)));
    }
    put_close(json, ']');
}

void page_put_name(JsonWriter *json, const Band *band)
{
    g_autofree char *title = text_printable(band_title(band));
    put_string(json, "title", title);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (JSON_FIELD_NAMES[field] != NULL && field != FIELD_FAMILY &&
            band->field[field] != NULL) {
            put_string(json, JSON_FIELD_NAMES[field], band->field[field]);
        }
    }
}

static void put_group(JsonWriter *json, const Band *band, const Frames *frames)
{
    put_open(json, NULL, '{');
    page_put_name(json, band);
    if (band->stack != NULL) {
        put_stack(json, band, frames);
    }
    put_close(json, '}');
}

/* Writes each grouping that the profile allows, with the query's filters and names applied. */
static void put_groupings(JsonWriter *json, const PageSource *source, const Frames *frames)
{
    const GArray *all = source->profile->bands;
    g_autofree const Band **bands = g_new(const Band *, all->len);
    for (guint i = 0; i < all->len; i++) {
        bands[i] = &g_array_index(all, Band, i);
    }
    Query query = *source->query;
    query.hidden = query.isolated = NULL;
    put_open(json, "groupings", '[');
    for (query.grouping = 0; query.grouping < GROUP_COUNT; query.grouping++) {
        g_autoptr(Answer) scratch = answer_new("");
        scratch->origin = source->profile->origin;
        g_autoptr(Groups) groups = query.grouping != GROUP_STACK
                                       ? groups_new(bands, all->len, &query, scratch, NULL)
                                       : NULL;
        if (groups == NULL) {
            continue;
        }
        put_open(json, NULL, '{');
        put_string(json, "name", GROUPING_NAMES[query.grouping]);
        put_open(json, "groups", '[');
        for (guint i = 0; i < groups->names->len; i++) {
            put_group(json, &g_array_index(groups->names, Band, i), frames);
        }
        put_close(json, ']');
        put_open(json, "of_band", '[');
        for (guint i = 0; i < all->len; i++) {
            put_signed(json, NULL,
                       groups->of_band[i] != NO_GROUP ? (int64_t)groups->of_band[i] : -1);
        }
        put_close(json, ']');
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_frames(JsonWriter *json, const GPtrArray *frames)
{
    g_autoptr(GStringChunk) pool = g_string_chunk_new(256);
    put_open(json, "frames", '[');
    for (guint i = 0; i < frames->len; i++) {
        const CostCentre *centre = frames->pdata[i];
        put_open(json, NULL, '{');
        Band name = band_named(centre->label, centre->label, NULL);
        ghc_title_lambda(pool, &name);
        put_string(json, "label", band_title(&name));
        put_string(json, "module", centre->module);
        put_string(json, "location", centre->location);
        put_close(json, '}');
    }
    put_close(json, ']');
}

/* Writes the labels of the markers, and returns their times. */
static GArray *put_markers(JsonWriter *json, const PageSource *source)
{
    const GArray *markers = source->profile->markers;
    GArray *times = g_array_new(FALSE, FALSE, sizeof(Nanos));
    put_open(json, "markers", '[');
    for (guint i = 0; i < markers->len && !source->profile->census_times_false;
         i += markers->len / MAX_MARKERS + 1) {
        const Marker *marker = &g_array_index(markers, Marker, i);
        if (query_shows_marker(source->query, marker)) {
            g_autofree char *label = text_abridge(marker->label, MARKER_CHARACTERS);
            put_string(json, NULL, label);
            g_array_append_val(times, marker->time);
        }
    }
    put_close(json, ']');
    return times;
}

static void put_readings(JsonWriter *json, const char *name, const Clock *clock,
                         const GArray *times)
{
    g_autofree double *readings = g_new(double, times->len);
    for (guint i = 0; i < times->len; i++) {
        readings[i] = clock_reading(clock, g_array_index(times, Nanos, i));
    }
    put_numbers(json, name, readings, times->len);
}

static void put_clocks(JsonWriter *json, const PageSource *source, const GArray *rows)
{
    const Profile *profile = source->profile;
    g_autoptr(GArray) markers = put_markers(json, source);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(Nanos));
    for (guint i = 0; i < rows->len; i++) {
        g_array_append_val(times,
                           samples_rows(profile->censuses)[g_array_index(rows, size_t, i)].time);
    }
    g_autoptr(Clock) program = clock_new(profile, CLOCK_PROGRAM);
    put_open(json, "clocks", '[');
    for (ClockKind kind = 0; kind < CLOCK_KIND_COUNT; kind++) {
        const bool possible = (kind == CLOCK_CENSUS) == profile->census_times_false &&
                              (kind != CLOCK_ALLOCATION || profile->allocations.count > 0) &&
                              (!source->one_clock || kind == source->answer->clock.kind);
        g_autoptr(Clock) clock = possible ? clock_new(profile, kind) : NULL;
        if (possible && clock_facts(clock).kind == kind) {
            put_open(json, NULL, '{');
            put_string(json, "name", CLOCK_NAMES[kind]);
            put_readings(json, "times", clock, times);
            put_readings(json, "seconds", kind == CLOCK_ALLOCATION ? program : clock, times);
            put_readings(json, "markers", clock, markers);
            put_close(json, '}');
        }
    }
    put_close(json, ']');
}

GString *page_data(const PageSource *source)
{
    const Profile *profile = source->profile;
    const Breakdown breakdown = profile->origin.breakdown;
    const GrowthCheck check = source->answer->growth_check;
    g_autoptr(GArray) rows = page_rows(profile);
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    JsonWriter json = {.out = g_string_new(NULL), .one_line = true};
    put_open(&json, NULL, '{');

    put_count(&json, "censuses", samples_row_count(profile->censuses));
    put_count(&json, "band_count", profile->bands->len);
    put_number(&json, "trace", source->query->trace_percent, 9);
    put_bool(&json, "judged", check == GROWTH_CHECKED || check == GROWTH_TOO_FEW);

    put_string(&json, "order",
               breakdown == BREAKDOWN_ERA || breakdown == BREAKDOWN_BIOGRAPHY
                   ? breakdown_names(breakdown)->name
                   : "none");
    put_clocks(&json, source, rows);
    put_groupings(&json, source, &(Frames){frames, numbers});
    put_frames(&json, frames);
    put_close(&json, '}');
    page_append_values(g_string_append_c(json.out, '\0'), profile, rows);
    return json.out;
}
