#include "analysis/stored/stored_names.h"

#include "profile/names/ghc_names.h"
#include "profile/rts.h"

#include <string.h>

const char *const JSON_FIELD_NAMES[FIELD_COUNT] = {
    [FIELD_KEY] = "key",
    [FIELD_FAMILY] = "family",
    [FIELD_LABEL] = "label",
    [FIELD_DETAIL] = "detail",
    [FIELD_MODULE] = "module",
    [FIELD_PACKAGE] = "package",
    [FIELD_TYPE] = "type",
    [FIELD_CLOSURE_TYPE] = "closure_type",
    [FIELD_LOCATION] = "location",
    [FIELD_OWN_CALLER] = "own_caller",
    [FIELD_OWN_PLACE] = "own_place",
};

Trend member_trend(const json_t *object, const char *member)
{
    Trend trend = TREND_GROWING;
    while (trend > TREND_STEADY && !member_is(object, member, trend_name(trend))) {
        trend--;
    }
    return trend;
}

void put_runtime(JsonWriter *json, const RuntimeFigures *figures)
{
    put_open(json, "runtime", '{');
    put_count(json, "allocated", figures->allocated);
    put_count(json, "heap_size", figures->heap_size);
    put_count(json, "live", figures->live);
    put_count(json, "resident", figures->resident);
    put_close(json, '}');
}

RuntimeFigures stored_runtime(const json_t *object)
{
    const json_t *figures = json_object_get(object, "runtime");
    return (RuntimeFigures){member_count(figures, "allocated"), member_count(figures, "heap_size"),
                            member_count(figures, "live"), member_count(figures, "resident")};
}

void put_conditions(JsonWriter *json, const Origin *origin)
{
    const LaunchFacts *launch = &origin->launch;
    if (origin->pace > 0) {
        put_count(json, "pace", origin->pace);
    }
    put_bool(json, "stopped",
             launch->finish == FINISH_TIME_LIMIT || launch->finish == FINISH_INTERRUPTED);
    if (launch->finish != FINISH_UNKNOWN) {
        put_string(json, "ending", FINISH_NAMES[launch->finish]);
    }
    if (launch->time_limit > 0) {
        put_number(json, "time_limit_s", launch->time_limit, 6);
    }
    if (launch->plain_resident > 0) {
        put_count(json, "plain_resident", launch->plain_resident);
    }
}

void put_coverage(JsonWriter *json, Coverage coverage)
{
    if (coverage.window_inside) {
        put_bool(json, "window_inside", true);
    }
    if (coverage.resident_cut) {
        put_bool(json, "resident_cut", true);
    }
}

Coverage stored_coverage(const json_t *object)
{
    return (Coverage){json_is_true(json_object_get(object, "window_inside")),
                      json_is_true(json_object_get(object, "resident_cut"))};
}

/* Sets the origin's command and filters. JSON from hp2chart 1.0 has neither "paced" nor "pace", so
 * those are then read from the command too. */
static void take_command(Origin *origin, GStringChunk *pool, const json_t *source)
{
    g_auto(GStrv) words = g_strsplit(member_text(source, "command"), " ", -1);
    origin_set_command(origin, pool, (const char *const *)words);
    g_autofree char *filters = rts_filters(origin->command);
    origin->rts_filter = text_or(text_keep(pool, filters), NULL);
    g_autofree char *interval = rts_option(origin->command, "-i");
    if (json_object_get(source, "paced") == NULL && interval != NULL) {
        origin->paced = g_ascii_strtod(interval + strlen("-i"), NULL) == 0;
    }
    if (origin->pace == 0) {
        origin->pace = rts_pace(origin, &(ProcessFacts){0});
    }
}

Origin stored_origin(GStringChunk *pool, const json_t *source)
{
    InputFormat format = INPUT_FORMAT_COUNT - 1;
    while (format != FORMAT_EVENTLOG && !member_is(source, "format", input_format_name(format))) {
        format--;
    }
    Origin origin = {.format = format,
                     .ghc = text_keep(pool, member_text(source, "ghc")),
                     .date = text_keep(pool, member_text(source, "date")),
                     .paced = json_is_true(json_object_get(source, "paced")),
                     .pace = member_count(source, "pace"),
                     .launch = {member_choice(source, "ending", FINISH_NAMES),
                                member_amount(source, "time_limit_s"),
                                .plain_resident = member_count(source, "plain_resident")}};
    origin.before_9_2 = rts_has(&origin, 9, 2) == KNOWN_FALSE;
    if (member_text(source, "command") != NULL) {
        take_command(&origin, pool, source);
    }
    for (InputState state = 0; state < STATE_COUNT; state++) {
        if (member_is(source, "state", input_state_name(state))) {
            origin.state = state;
        }
    }
    for (Breakdown breakdown = 0; breakdown < BREAKDOWN_COUNT; breakdown++) {
        if (member_is(source, "breakdown", breakdown_names(breakdown)->name)) {
            origin.breakdown = breakdown;
        }
    }
    return origin;
}

Band stored_band(GStringChunk *pool, const json_t *object)
{
    Band band = {0};
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (JSON_FIELD_NAMES[field] != NULL) {
            band.field[field] = text_keep(pool, member_text(object, JSON_FIELD_NAMES[field]));
        }
    }
    band.field[FIELD_FAMILY] = text_or(band.field[FIELD_FAMILY], band_key(&band));
    band.field[FIELD_LABEL] = text_or(band_label(&band), band_key(&band));
    ghc_set_location(pool, text_or(band.field[FIELD_LOCATION], ""), &band);
    ghc_title_lambda(pool, &band);
    return band;
}
