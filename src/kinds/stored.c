#include "kinds/stored.h"

#include "base/limits.h"
#include "kinds/fields.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { SNIFF_BYTES = 4096 };

/* The first member that is wrong is remembered, so that the code can read straight on. */
typedef struct {
    Answer *answer;
    const char *fault;
} Loader;

static Bytes skip_lead(Bytes text)
{
    text = bytes_without_byte_order_mark(text);
    size_t at = 0;
    while (at < text.size && g_ascii_isspace(text.data[at])) {
        at++;
    }
    return (Bytes){text.data + at, text.size - at};
}

bool stored_recognise(Bytes start)
{
    const bool schema = memmem(start.data, MIN(start.size, (size_t)SNIFF_BYTES), "\"schema\"",
                               strlen("\"schema\"")) != NULL;
    return bytes_start_with(skip_lead(start), "{") ||
           (schema && !bytes_start_with(skip_lead(start), "JOB") &&
            !bytes_start_with(start, "hdrb"));
}

static bool check(Loader *loader, bool sound, const char *member)
{
    if (!sound && loader->fault == NULL) {
        loader->fault = member;
    }
    return sound;
}

static double amount_of(Loader *loader, const json_t *value, const char *member)
{
    const double amount = json_number_value(value);
    const bool sound = json_is_number(value) && amount >= 0 && amount <= (double)LIMIT_TOTAL;
    return check(loader, sound, member) ? amount : 0;
}

static uint64_t count_of(Loader *loader, const json_t *value, const char *member)
{
    const double amount = amount_of(loader, value, member);
    return json_is_integer(value) && amount > 0 ? (uint64_t)json_integer_value(value)
                                                : (uint64_t)amount;
}

static const char *text_of(const Loader *loader, const json_t *object, const char *member)
{
    return text_keep(loader->answer->text, json_string_value(json_object_get(object, member)));
}

static bool member_is(const json_t *object, const char *member, const char *text)
{
    return g_strcmp0(json_string_value(json_object_get(object, member)), text) == 0;
}

/* 0 if the member is none of the names. */
static unsigned choice_of(const json_t *object, const char *member, const char *const *names)
{
    for (unsigned i = 0; names[i] != NULL; i++) {
        if (member_is(object, member, names[i])) {
            return i;
        }
    }
    return 0;
}

static void load_source(Loader *loader, const json_t *root)
{
    Answer *answer = loader->answer;
    const json_t *source = json_object_get(root, "source");
    const json_t *clock = json_object_get(root, "clock");
    answer->origin.format = member_is(source, "format", "hp") ? FORMAT_HP : FORMAT_EVENTLOG;
    for (InputState state = 0; state < STATE_COUNT; state++) {
        if (member_is(source, "state", input_state_name(state))) {
            answer->origin.state = state;
        }
    }
    for (Breakdown breakdown = 0; breakdown < BREAKDOWN_COUNT; breakdown++) {
        if (member_is(source, "breakdown", breakdown_names(breakdown)->name)) {
            answer->origin.breakdown = breakdown;
        }
    }
    answer->origin.command = text_of(loader, source, "command");
    answer->origin.ghc = text_of(loader, source, "ghc");
    answer->origin.date = text_of(loader, source, "date");
    answer->clock.kind = choice_of(clock, "name", CLOCK_NAMES);
    answer->clock.census = choice_of(clock, "census", CENSUS_COST_NAMES);
    answer->origin.value_unit =
        member_is(root, "unit", "bytes") ? NULL : text_of(loader, root, "unit");
    answer->origin.time_unit = text_of(loader, clock, "unit");
    answer_set_origin(answer, answer->origin, answer->clock);
    answer->selection = text_or(text_of(loader, root, "selection"), "");
    answer->grouping = choice_of(root, "group_by", GROUPING_NAMES);
}

static uint64_t *load_values(Loader *loader, const json_t *array, const char *member)
{
    uint64_t *values = g_new0(uint64_t, loader->answer->count);
    check(loader, json_array_size(array) == loader->answer->count, member);
    for (size_t i = 0; loader->fault == NULL && i < loader->answer->count; i++) {
        values[i] = count_of(loader, json_array_get(array, i), member);
    }
    return values;
}

static void load_totals(Loader *loader, const json_t *root)
{
    Answer *answer = loader->answer;
    const json_t *times = json_object_get(root, "times_s");
    const json_t *peak = json_object_get(root, "peak");
    const json_t *range = json_object_get(root, "range");
    check(loader, json_array_size(times) > 0, "times_s");
    answer_set_count(answer, MAX(json_array_size(times), 1U));
    for (size_t i = 0; i < answer->count; i++) {
        answer->times[i] = amount_of(loader, json_array_get(times, i), "times_s");
        check(loader, i == 0 || answer->times[i] >= answer->times[i - 1], "times_s");
    }
    g_free(answer->totals);
    answer->totals = load_values(loader, json_object_get(root, "totals"), "totals");
    answer->peak = count_of(loader, json_object_get(peak, "value"), "peak");
    answer->peak_time = amount_of(loader, json_object_get(peak, "time_s"), "peak");
    answer->mean = amount_of(loader, json_object_get(root, "mean"), "mean");
    answer->to = answer->times[answer->count - 1];
    if (range != NULL) {
        answer->from =
            fmin(answer->times[0], amount_of(loader, json_object_get(range, "from_s"), "range"));
        answer->to = fmax(answer->to, amount_of(loader, json_object_get(range, "to_s"), "range"));
    }
}

static void load_series(Loader *loader, const json_t *root, const char *member, GArray *list)
{
    const json_t *array = json_object_get(root, member);
    for (size_t i = 0; loader->fault == NULL && i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Series series = {
            .group = NO_GROUP,
            .peak = count_of(loader, json_object_get(object, "peak"), member),
            .mean = amount_of(loader, json_object_get(object, "mean"), member),
            .growth = {json_is_true(json_object_get(object, "growing")) ? TREND_GROWING
                                                                        : TREND_STEADY,
                       (double)NAN},
        };
        const char **field = series.name.field;
        for (Field name = 0; name < FIELD_COUNT; name++) {
            if (JSON_FIELD_NAMES[name] != NULL) {
                field[name] = text_of(loader, object, JSON_FIELD_NAMES[name]);
            }
        }
        check(loader, field[FIELD_KEY] != NULL, member);
        field[FIELD_FAMILY] = text_or(field[FIELD_FAMILY], field[FIELD_KEY]);
        field[FIELD_LABEL] = text_or(field[FIELD_LABEL], field[FIELD_KEY]);
        if (list == loader->answer->bands) {
            series.values = load_values(loader, json_object_get(object, "values"), member);
        }
        g_array_append_val(list, series);
    }
}

static void load_markers(Loader *loader, const json_t *markers)
{
    for (size_t i = 0; i < json_array_size(markers); i++) {
        const json_t *object = json_array_get(markers, i);
        const TimedMarker marker = {amount_of(loader, json_object_get(object, "time_s"), "markers"),
                                    text_or(text_of(loader, object, "label"), ""),
                                    member_is(object, "kind", "message")};
        g_array_append_val(loader->answer->markers, marker);
    }
}

/* Those of a run that was itself compared are mixed with its baseline's, and are left behind. */
static void load_warnings(Loader *loader, const json_t *root)
{
    const json_t *warnings = json_object_get(root, "warnings");
    for (size_t i = 0; json_object_get(root, "comparison") == NULL && i < json_array_size(warnings);
         i++) {
        const char *text = json_string_value(json_array_get(warnings, i));
        if (text != NULL) {
            answer_warn(loader->answer, WARNING_STORED, DETAILS(text));
        }
    }
}

static bool load(Answer *answer, const json_t *root, GError **error)
{
    const json_t *schema = json_object_get(root, "schema");
    if (!json_is_number(schema) || !member_is(root, "chart", "heap")) {
        return error_set(error, ERROR_INPUT,
                         "it is not the JSON of a heap chart; write one with "
                         "hp2chart -o baseline.json LOG");
    }
    if (json_number_value(schema) != JSON_SCHEMA) {
        return error_set(error, ERROR_INPUT,
                         "it has schema %g, and this hp2chart reads %d; upgrade hp2chart",
                         json_number_value(schema), JSON_SCHEMA);
    }
    Loader loader = {answer, NULL};
    load_source(&loader, root);
    load_totals(&loader, root);
    load_series(&loader, root, "bands", answer->bands);
    load_series(&loader, root, "folded", answer->folded);
    load_markers(&loader, json_object_get(root, "markers"));
    load_warnings(&loader, root);
    check(&loader, answer->bands->len > 0, "bands");
    return loader.fault == NULL ||
           error_set(error, ERROR_INPUT, "its \"%s\" is missing or wrong; write the baseline again",
                     loader.fault);
}

Answer *stored_parse(Bytes json, const char *file, GError **error)
{
    json = skip_lead(json);
    json_error_t problem;
    json_t *root = json_loadb((const char *)json.data, json.size, 0, &problem);
    if (root == NULL) {
        error_set(error, ERROR_INPUT,
                  "it is not valid JSON at line %d: %s; write the baseline again", problem.line,
                  problem.text);
        return NULL;
    }
    g_autoptr(Answer) answer = answer_new(file);
    const bool loaded = load(answer, root, error);
    json_decref(root);
    return loaded ? g_steal_pointer(&answer) : NULL;
}
