#include "kinds/fields.h"

#include "analysis/advice/remarks.h"
#include "analysis/stored/stored_names.h"
#include "analysis/words/remark_text.h"

#include <math.h>
#include <string.h>

const char *const LEAK_CHECK_NAMES[] = {"not-applicable", "unreliable-times", "too-few-censuses",
                                        "checked",        "false-censuses",   NULL};

static void put_name(JsonWriter *json, const Band *name)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = name->field[field];
        const bool implied = field == FIELD_FAMILY && strcmp(text, band_key(name)) == 0;
        if (JSON_FIELD_NAMES[field] != NULL && text_present(text) && !implied) {
            put_string(json, JSON_FIELD_NAMES[field], text);
        }
    }
}

void put_source(JsonWriter *json, const char *file, const Origin *origin)
{
    put_open(json, "source", '{');
    put_string(json, "file", file);
    put_string(json, "format", input_format_name(origin->format));
    put_string(json, "state", input_state_name(origin->state));
    put_string(json, "command", origin_command(origin));
    put_string(json, "ghc", origin->ghc);
    put_string(json, "date", origin->date);
    put_bool(json, "paced", origin->paced);
    put_conditions(json, origin);
    put_bool(json, "profiled", origin->profiling_build);
    put_string(json, "breakdown", breakdown_names(origin->breakdown)->name);
    put_close(json, '}');
}

void put_remarks(JsonWriter *json, const Answer *answer)
{
    put_open(json, "remarks", '[');
    for (RemarkCode code = 0; code < REMARK_CODE_COUNT; code++) {
        g_autofree char *text = remark_text(answer, code);
        if (text != NULL) {
            const RemarkNames names = remark_names(code);
            put_open(json, NULL, '{');
            put_string(json, "code", names.code);
            put_string(json, "text", text);
            put_count(json, names.size, answer->remarks[code].size);
            put_count(json, names.beside, answer->remarks[code].beside);
            put_close(json, '}');
        }
    }
    put_close(json, ']');
}

void put_peak(JsonWriter *json, uint64_t value, double time)
{
    put_open(json, "peak", '{');
    put_count(json, "value", value);
    put_number(json, "time_s", time, 9);
    put_close(json, '}');
}

static void put_times(JsonWriter *json, const double *times, const double *seconds, size_t count)
{
    put_numbers(json, "times_s", seconds != NULL ? seconds : times, count);
    if (seconds != NULL) {
        put_numbers(json, "allocated", times, count);
    }
}

static void put_time(JsonWriter *json, const Answer *answer)
{
    put_open(json, "clock", '{');
    put_string(json, "name", CLOCK_NAMES[answer->clock.kind]);
    if (answer->origin.time_unit != NULL) {
        put_string(json, "unit", answer->origin.time_unit);
    }
    put_number(json, "removed_s", answer->clock.removed, 9);
    put_string(json, "census", CENSUS_COST_NAMES[answer->clock.census]);
    put_close(json, '}');
    put_open(json, "range", '{');
    put_number(json, "from_s", answer->seconds != NULL ? answer->seconds[0] : answer->from, 9);
    put_number(json, "to_s",
               answer->seconds != NULL ? answer->seconds[answer->count - 1] : answer->to, 9);
    if (answer->seconds != NULL) {
        put_number(json, "from_allocated", answer->from, 0);
        put_number(json, "to_allocated", answer->to, 0);
    }
    put_close(json, '}');
    put_times(json, answer->times, answer->seconds, answer->count);
    if (answer->intervals != NULL) {
        put_numbers(json, "intervals_s", answer->intervals, answer->count);
    }
}

void put_growth_rate(JsonWriter *json, const Answer *answer, Growth growth)
{
    if (answer->growth_check == GROWTH_CHECKED && !isnan(growth.rate)) {
        put_number(json, "growth_per_s", growth.rate, 1);
    }
}

static void put_series(JsonWriter *json, const char *name, const GArray *list, const Answer *answer,
                       PutBand put_band)
{
    put_open(json, name, '[');
    for (guint i = 0; i < list->len; i++) {
        const Series *series = series_at(list, i);
        put_open(json, NULL, '{');
        put_name(json, &series->name);
        if (series->name.depth > 0) {
            put_bool(json, "caf", series->name.stack[0]->caf);
        }
        put_count(json, "peak", series->peak);
        put_number(json, "mean", series->mean, 0);
        put_signed(json, "change", series->change);
        put_bool(json, "growing", is_growing(series->growth));
        put_growth_rate(json, answer, series->growth);
        if (put_band != NULL) {
            put_band(answer, series, json);
        }
        if (series->values != NULL) {
            put_counts(json, "values", series->values, answer->count);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_markers(JsonWriter *json, const Answer *answer)
{
    put_open(json, "markers", '[');
    for (guint i = 0; i < answer->markers->len; i++) {
        const TimedMarker *marker = &g_array_index(answer->markers, TimedMarker, i);
        put_open(json, NULL, '{');
        put_number(json, "time_s", marker->seconds, 9);
        if (answer->seconds != NULL) {
            put_number(json, "allocated", marker->time, 0);
        }
        put_string(json, "label", marker->label);
        put_string(json, "kind", marker->message ? "message" : "marker");
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_overlays(JsonWriter *json, const Answer *answer)
{
    put_open(json, "overlays", '[');
    for (guint i = 0; i < answer->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(answer->overlays, Overlay, i);
        put_open(json, NULL, '{');
        put_string(json, "key", overlay->key);
        put_string(json, "label", overlay->label);
        put_count(json, "peak", overlay->peak);
        put_times(json, overlay->times, overlay->seconds, overlay->count);
        put_counts(json, "values", overlay->values, overlay->count);
        put_close(json, '}');
    }
    put_close(json, ']');
}

void put_series_fields(const Answer *answer, const char *unit, PutBand put_band, JsonWriter *json)
{
    put_string(json, "unit", text_or(answer->origin.value_unit, unit));
    put_source(json, answer->file, &answer->origin);
    put_string(json, "group_by", GROUPING_NAMES[answer->grouping]);
    put_string(json, "selection", answer->selection);
    put_bool(json, "windowed", answer->windowed);
    put_coverage(json, answer->coverage);
    put_time(json, answer);
    put_counts(json, "totals", answer->totals, answer->count);
    put_peak(json, answer->peak, answer_seconds(answer)[answer_peak_index(answer)]);
    put_number(json, "mean", answer->mean, 0);
    put_runtime(json, &answer->runtime);
    put_string(json, "leak_check", LEAK_CHECK_NAMES[answer->growth_check]);
    put_bool(json, "growing", is_growing(answer->growth));
    put_series(json, "bands", answer->bands, answer, put_band);
    put_series(json, "folded", answer->folded, answer, put_band);
    put_overlays(json, answer);
    put_markers(json, answer);
}
