#include "output/page/page_bands.h"

#include "analysis/bands/groups.h"
#include "analysis/bands/live.h"
#include "analysis/compare/summarise.h"
#include "analysis/query/patterns.h"
#include "analysis/stored/stored_names.h"
#include "output/page/page_rows.h"
#include "profile/names/ghc_names.h"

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

/* Lists the rules that match the band by their numbers, and gives the colour of the first. */
static void put_paint(JsonWriter *json, const Band *band, const GPtrArray *rules)
{
    const BandRule *first = NULL;
    put_open(json, "painted_by", '[');
    for (guint i = 0; i < rules->len; i++) {
        if (rule_matches(rules->pdata[i], band)) {
            first = first != NULL ? first : rules->pdata[i];
            put_count(json, NULL, i);
        }
    }
    put_close(json, ']');
    if (first != NULL) {
        put_string(json, "paint", shown("#%06x", first->colour & 0xFFFFFF).text);
    }
}

void page_put_name(JsonWriter *json, const Band *band, const GPtrArray *colour_rules)
{
    g_autofree char *title = text_printable(band_title(band));
    g_autofree char *family = ghc_portable_key(band->field[FIELD_FAMILY]);
    put_string(json, "title", title);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (JSON_FIELD_NAMES[field] != NULL && field != FIELD_FAMILY &&
            band->field[field] != NULL) {
            put_string(json, JSON_FIELD_NAMES[field], band->field[field]);
        }
    }
    if (!g_str_equal(family, band_key(band))) {
        put_string(json, "family", family);
    }
    if (band_is_renamed(band)) {
        put_bool(json, "renamed", true);
    }
    if (colour_rules != NULL) {
        put_paint(json, band, colour_rules);
    }
}

static void put_grouping(RunWriter *writer, Grouping grouping, const Groups *groups,
                         const Frames *frames)
{
    JsonWriter *json = &writer->columns.json;
    put_open(json, NULL, '{');
    put_string(json, "name", GROUPING_NAMES[grouping]);
    put_open(json, "groups", '[');
    for (guint i = 0; i < groups->names->len; i++) {
        const Band *band = &g_array_index(groups->names, Band, i);
        put_open(json, NULL, '{');
        page_put_name(json, band, writer->source->colour_rules);
        if (band->stack != NULL) {
            put_stack(json, band, frames);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
    put_open(json, "of_band", '[');
    for (size_t i = 0; i < groups->band_count; i++) {
        put_signed(json, NULL, groups->of_band[i] != NO_GROUP ? (int64_t)groups->of_band[i] : -1);
    }
    put_close(json, ']');
    put_close(json, '}');
}

/* Writes each grouping that the bands allow, with the query's filters and names applied. Renaming
 * can merge stacks, so the grouping by stack is then written too, without it. */
static void put_groupings(RunWriter *writer, const GArray *all, const Frames *frames)
{
    const PageSource *source = writer->source;
    g_autofree const Band **bands = g_new(const Band *, all->len);
    for (guint i = 0; i < all->len; i++) {
        bands[i] = &g_array_index(all, Band, i);
    }
    Query query = *source->query;
    query.hidden = query.isolated = NULL;
    put_open(&writer->columns.json, "groupings", '[');
    for (query.grouping = 0; query.grouping < GROUP_COUNT; query.grouping++) {
        g_autoptr(Answer) scratch = answer_new("");
        scratch->origin = source->profile->origin;
        query.renames = query.grouping != GROUP_STACK ? source->query->renames : NULL;
        g_autoptr(Groups) groups = query.grouping != GROUP_STACK || source->query->renames != NULL
                                       ? groups_new(bands, all->len, &query, scratch, NULL)
                                       : NULL;
        if (groups != NULL) {
            put_grouping(writer, query.grouping, groups, frames);
        }
    }
    put_close(&writer->columns.json, ']');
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

void page_put_groupings(RunWriter *writer, const GArray *bands)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    put_groupings(writer, bands, &(Frames){frames, numbers});
    put_frames(&writer->columns.json, frames);
}

static GArray *times_of(const Samples *samples, const GArray *rows)
{
    GArray *times = g_array_sized_new(FALSE, FALSE, sizeof(Nanos), rows->len);
    for (guint i = 0; i < rows->len; i++) {
        g_array_append_val(times, samples_rows(samples)[g_array_index(rows, size_t, i)].time);
    }
    return times;
}

static void put_gauge_at(RunWriter *writer, const char *name, Gauge gauge, const GArray *rows)
{
    const Profile *profile = writer->source->profile;
    g_autofree uint64_t *values =
        gauge_at_censuses(profile, gauge, 0, samples_row_count(profile->censuses));
    for (guint i = 0; i < rows->len; i++) {
        values[i] = values[g_array_index(rows, size_t, i)];
    }
    put_column(&writer->columns, name, values, rows->len);
}

static void put_census_numbers(RunWriter *writer, const GArray *times)
{
    g_autoptr(Clock) clock = clock_new(writer->source->profile, CLOCK_CENSUS);
    g_autofree uint64_t *numbers = g_new(uint64_t, times->len);
    for (guint i = 0; i < times->len; i++) {
        numbers[i] = (uint64_t)clock_reading(clock, g_array_index(times, Nanos, i));
    }
    put_column(&writer->columns, "numbers", numbers, times->len);
}

/* Writes what the censuses are checked against, as live_fill does. */
static void put_checks(RunWriter *writer, const GArray *rows)
{
    const Profile *profile = writer->source->profile;
    Query unhidden = *writer->source->query;
    unhidden.hidden = unhidden.isolated = NULL;
    unhidden.skip = 0;
    if (live_is_comparable(profile, &unhidden)) {
        put_gauge_at(writer, "live", GAUGE_LIVE, rows);
        put_number(&writer->columns.json, "allowance", live_allowance(&profile->origin), 9);
        put_count(&writer->columns.json, "least_gap", LIVE_LEAST_GAP);
    }
    if (profile->origin.nonmoving && !profile->census_times_false) {
        put_gauge_at(writer, "sizes", GAUGE_HEAP, rows);
    }
}

GArray *page_put_censuses(RunWriter *writer)
{
    const Profile *profile = writer->source->profile;
    const Breakdown breakdown = profile->origin.breakdown;
    JsonWriter *json = &writer->columns.json;
    g_autoptr(GArray) rows = page_choose_censuses(writer->source);
    GArray *times = times_of(profile->censuses, rows);
    if (samples_entry_count(profile->censuses) == 0) {
        return times;
    }
    const bool ordered = profile->origin.value_unit == NULL &&
                         (breakdown == BREAKDOWN_ERA || breakdown == BREAKDOWN_BIOGRAPHY);
    put_open(json, "heap", '{');
    put_count(json, "count", samples_row_count(profile->censuses));
    put_string(json, "breakdown", breakdown_names(breakdown)->words);
    put_string(json, "order", ordered ? breakdown_names(breakdown)->name : "none");
    put_bool(json, "judged",
             breakdown != BREAKDOWN_ERA && !profile->census_times_false &&
                 !profile->censuses_reordered);
    put_bool(json, "evenly_spaced", censuses_are_evenly_spaced(&profile->origin));
    put_member_column(&writer->columns, "walls", times, 0);
    if (profile->census_times_false) {
        put_census_numbers(writer, times);
    }
    put_checks(writer, rows);
    page_put_groupings(writer, profile->bands);
    page_put_values(&writer->columns, "values", profile->censuses, profile->bands->len, rows,
                    false);
    put_close(json, '}');
    return times;
}

void page_put_ticky(RunWriter *writer)
{
    static const char *const NAMES[TICK_COUNT] = {
        [TICK_ALLOCATED] = "values", [TICK_ENTRIES] = "entries", [TICK_ALLOCD] = "allocd"};
    const Profile *profile = writer->source->profile;
    const GArray *counters = profile->ticky_counters;
    JsonWriter *json = &writer->columns.json;
    if (samples_row_count(profile->ticks[TICK_ALLOCATED]) == 0) {
        return;
    }
    g_autoptr(GArray) rows = page_choose_ticks(writer->source);
    g_autoptr(GArray) times = times_of(profile->ticks[TICK_ALLOCATED], rows);
    g_autoptr(GArray) bands = g_array_new(FALSE, FALSE, sizeof(Band));
    writer->thinned |= rows->len < samples_row_count(profile->ticks[TICK_ALLOCATED]);
    put_open(json, "ticky", '{');
    put_open(json, "counters", '[');
    for (guint i = 0; i < counters->len; i++) {
        const TickyCounter *counter = &g_array_index(counters, TickyCounter, i);
        g_array_append_val(bands, counter->band);
        put_open(json, NULL, '{');
        if (counter->defined) {
            put_count(json, "arity", counter->arity);
            put_string(json, "kinds", counter->argument_kinds);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
    put_member_column(&writer->columns, "walls", times, 0);
    page_put_groupings(writer, bands);
    for (Tick tick = 0; tick < TICK_COUNT; tick++) {
        page_put_values(&writer->columns, NAMES[tick], profile->ticks[tick], bands->len, rows,
                        true);
    }
    put_close(json, '}');
}
