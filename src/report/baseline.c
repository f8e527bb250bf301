#include "report/baseline.h"

#include "base/limits.h"
#include "report/report.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* The first member that is wrong is remembered, so that the code can read straight on. */
typedef struct {
    View *view;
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

bool baseline_recognise(Bytes start)
{
    return bytes_start_with(skip_lead(start), "{");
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
    return text_keep(loader->view->text, json_string_value(json_object_get(object, member)));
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
    View *view = loader->view;
    const json_t *source = json_object_get(root, "source");
    const json_t *clock = json_object_get(root, "clock");
    view->origin.format = member_is(source, "format", "hp") ? FORMAT_HP : FORMAT_EVENTLOG;
    for (InputState state = 0; state < STATE_COUNT; state++) {
        if (member_is(source, "state", input_state_name(state))) {
            view->origin.state = state;
        }
    }
    for (Breakdown breakdown = 0; breakdown < BREAKDOWN_COUNT; breakdown++) {
        if (member_is(source, "breakdown", breakdown_names(breakdown)->name)) {
            view->origin.breakdown = breakdown;
        }
    }
    view->origin.command = text_of(loader, source, "command");
    view->origin.ghc = text_of(loader, source, "ghc");
    view->origin.date = text_of(loader, source, "date");
    view->clock.kind = choice_of(clock, "name", CLOCK_NAMES);
    view->clock.census = choice_of(clock, "census", CENSUS_COST_NAMES);
    view->selection = text_or(text_of(loader, root, "selection"), "");
    view->grouping = choice_of(root, "group_by", GROUPING_NAMES);
}

static uint64_t *load_values(Loader *loader, const json_t *array, const char *member)
{
    uint64_t *values = g_new0(uint64_t, loader->view->count);
    check(loader, json_array_size(array) == loader->view->count, member);
    for (size_t i = 0; loader->fault == NULL && i < loader->view->count; i++) {
        values[i] = count_of(loader, json_array_get(array, i), member);
    }
    return values;
}

static void load_totals(Loader *loader, const json_t *root)
{
    View *view = loader->view;
    const json_t *times = json_object_get(root, "times_s");
    const json_t *peak = json_object_get(root, "peak");
    const json_t *range = json_object_get(root, "range");
    check(loader, json_array_size(times) > 0, "times_s");
    view_set_count(view, MAX(json_array_size(times), 1U));
    for (size_t i = 0; i < view->count; i++) {
        view->times[i] = amount_of(loader, json_array_get(times, i), "times_s");
        check(loader, i == 0 || view->times[i] >= view->times[i - 1], "times_s");
    }
    g_free(view->totals);
    view->totals = load_values(loader, json_object_get(root, "totals"), "totals");
    view->peak = count_of(loader, json_object_get(peak, "value"), "peak");
    view->peak_time = amount_of(loader, json_object_get(peak, "time_s"), "peak");
    view->mean = amount_of(loader, json_object_get(root, "mean"), "mean");
    view->to = view->times[view->count - 1];
    if (range != NULL) {
        view->from =
            fmin(view->times[0], amount_of(loader, json_object_get(range, "from_s"), "range"));
        view->to = fmax(view->to, amount_of(loader, json_object_get(range, "to_s"), "range"));
    }
}

static void load_series(Loader *loader, const json_t *root, const char *member, GArray *list)
{
    const json_t *array = json_object_get(root, member);
    for (size_t i = 0; loader->fault == NULL && i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Series series = {
            .peak = count_of(loader, json_object_get(object, "peak"), member),
            .mean = amount_of(loader, json_object_get(object, "mean"), member),
            .growth.growing = json_is_true(json_object_get(object, "growing")),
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
        if (list == loader->view->bands) {
            series.values = load_values(loader, json_object_get(object, "values"), member);
        }
        g_array_append_val(list, series);
    }
}

static void load_markers(Loader *loader, const json_t *markers)
{
    for (size_t i = 0; i < json_array_size(markers); i++) {
        const json_t *object = json_array_get(markers, i);
        const ViewMarker marker = {amount_of(loader, json_object_get(object, "time_s"), "markers"),
                                   text_or(text_of(loader, object, "label"), ""),
                                   member_is(object, "kind", "message")};
        g_array_append_val(loader->view->markers, marker);
    }
    loader->view->marker_count = loader->view->markers->len;
}

static bool load(View *view, const json_t *root, GError **error)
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
    Loader loader = {view, NULL};
    load_source(&loader, root);
    load_totals(&loader, root);
    load_series(&loader, root, "bands", view->bands);
    load_series(&loader, root, "folded", view->folded);
    load_markers(&loader, json_object_get(root, "markers"));
    check(&loader, view->bands->len > 0, "bands");
    return loader.fault == NULL ||
           error_set(error, ERROR_INPUT, "its \"%s\" is missing or wrong; write the baseline again",
                     loader.fault);
}

View *baseline_parse(Bytes json, const char *file, GError **error)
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
    g_autoptr(View) view = view_new(CHART_HEAP, file);
    const bool loaded = load(view, root, error);
    json_decref(root);
    return loaded ? g_steal_pointer(&view) : NULL;
}
