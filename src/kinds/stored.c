#include "kinds/stored.h"

#include "analysis/advice/remarks.h"
#include "analysis/stored/stored_names.h"
#include "base/limits.h"
#include "kinds/fields.h"

#include <math.h>
#include <string.h>

enum { SNIFF_BYTES = 4096, SEARCHED_FINDINGS = 100 };

/* `fault` names the first bad JSON member, so that loading need not check after each read. */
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
    return bytes_start_with(skip_lead(start), "{") ||
           memmem(start.data, MIN(start.size, (size_t)SNIFF_BYTES), "\"schema\"",
                  strlen("\"schema\"")) != NULL;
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
    return text_keep(loader->answer->text, member_text(object, member));
}

/* The JSON of 1.x has no "windowed", but its "selection" is the options that were given. */
static bool is_windowed(const json_t *root)
{
    if (json_object_get(root, "windowed") != NULL) {
        return json_is_true(json_object_get(root, "windowed"));
    }
    g_auto(GStrv) options = g_strsplit(text_or(member_text(root, "selection"), ""), " ", -1);
    const char *const *given = (const char *const *)options;
    return g_strv_contains(given, "--from") || g_strv_contains(given, "--to") ||
           g_strv_contains(given, "--last");
}

static void load_source(Loader *loader, const json_t *root)
{
    Answer *answer = loader->answer;
    const json_t *clock = json_object_get(root, "clock");
    Origin origin = stored_origin(answer->text, json_object_get(root, "source"));
    origin.value_unit =
        member_is(root, "unit", "bytes") || member_is(root, "unit", member_text(root, "chart"))
            ? NULL
            : text_of(loader, root, "unit");
    origin.time_unit = text_of(loader, clock, "unit");
    answer_set_origin(answer, origin,
                      (ClockFacts){member_choice(clock, "name", CLOCK_NAMES),
                                   member_choice(clock, "census", CENSUS_COST_NAMES),
                                   CLAMP(json_number_value(json_object_get(clock, "removed_s")), 0,
                                         (double)LIMIT_TIME)});
    answer->selection = text_or(text_of(loader, root, "selection"), "");
    answer->windowed = is_windowed(root);
    answer->grouping = member_choice(root, "group_by", GROUPING_NAMES);
    answer->sort = SORT_DEFAULT;
    answer->runtime = stored_runtime(root);
    answer->coverage = stored_coverage(root);
    answer->growth_check = member_choice(root, "leak_check", LEAK_CHECK_NAMES);
    answer->growth = (Growth){
        json_is_true(json_object_get(root, "growing")) ? TREND_GROWING : TREND_STEADY, (double)NAN};
    answer->origin.profiling_build =
        json_is_true(json_object_get(json_object_get(root, "source"), "profiled"));
    if (member_is(root, "leak_verdict", "undecided")) {
        answer->growth.trend = TREND_UNDECIDED;
    }
}

static void load_times(Loader *loader, const json_t *object, const char *member, double *times,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        times[i] = amount_of(loader, json_array_get(json_object_get(object, member), i), member);
        check(loader, i == 0 || times[i] >= times[i - 1], member);
    }
}

static uint64_t *load_values(Loader *loader, const json_t *array, const char *member, size_t count)
{
    uint64_t *values = g_new0(uint64_t, count);
    check(loader, json_array_size(array) == count, member);
    for (size_t i = 0; loader->fault == NULL && i < count; i++) {
        values[i] = count_of(loader, json_array_get(array, i), member);
    }
    return values;
}

static void load_totals(Loader *loader, const json_t *root)
{
    Answer *answer = loader->answer;
    const json_t *peak = json_object_get(root, "peak");
    const json_t *range = json_object_get(root, "range");
    answer_set_count(answer, MAX(json_array_size(json_object_get(root, "times_s")), 1U));
    const bool in_bytes = answer->seconds != NULL;
    load_times(loader, root, in_bytes ? "allocated" : "times_s", answer->times, answer->count);
    load_times(loader, root, "times_s", answer->seconds, in_bytes ? answer->count : 0);
    g_free(answer->totals);
    answer->totals = load_values(loader, json_object_get(root, "totals"), "totals", answer->count);
    answer->peak = count_of(loader, json_object_get(peak, "value"), "peak");
    answer->peak_time = answer->times[answer_peak_index(answer)];
    answer->mean = amount_of(loader, json_object_get(root, "mean"), "mean");
    answer->to = answer->times[answer->count - 1];
    if (range != NULL) {
        answer->from =
            fmin(answer->times[0],
                 amount_of(loader, json_object_get(range, in_bytes ? "from_allocated" : "from_s"),
                           "range"));
        answer->to = fmax(
            answer->to,
            amount_of(loader, json_object_get(range, in_bytes ? "to_allocated" : "to_s"), "range"));
    }
}

static double rate_in(const json_t *series)
{
    const json_t *rate = json_object_get(series, "growth_per_s");
    return rate != NULL && fabs(json_number_value(rate)) <= (double)LIMIT_TOTAL
               ? json_number_value(rate)
               : (double)NAN;
}

static Growth growth_of(const json_t *root, const json_t *band)
{
    const json_t *findings = json_object_get(root, "findings");
    Growth growth = {json_is_true(json_object_get(band, "growing")) ? TREND_GROWING : TREND_STEADY,
                     rate_in(band)};
    for (size_t i = 0; i < MIN(json_array_size(findings), (size_t)SEARCHED_FINDINGS); i++) {
        if (member_is(json_array_get(findings, i), "key", member_text(band, "key"))) {
            growth.trend = member_trend(json_array_get(findings, i), "trend");
        }
    }
    return growth;
}

static void load_series(Loader *loader, const json_t *root, const char *member, GArray *list)
{
    Answer *answer = loader->answer;
    const json_t *array = json_object_get(root, member);
    const size_t peak = answer_peak_index(answer);
    for (size_t i = 0; loader->fault == NULL && i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Series series = {
            .name = stored_band(answer->text, object),
            .group = NO_GROUP,
            .peak = count_of(loader, json_object_get(object, "peak"), member),
            .mean = amount_of(loader, json_object_get(object, "mean"), member),
            .change = json_integer_value(json_object_get(object, "change")),
            .growth = growth_of(root, object),
        };
        check(loader, band_key(&series.name) != NULL, member);
        if (list == answer->bands) {
            series.values =
                load_values(loader, json_object_get(object, "values"), member, answer->count);
            series.at_peak = series.values[peak];
            series.first = series.values[0];
            series.change = (int64_t)series.values[answer->count - 1] - (int64_t)series.values[0];
        }
        g_array_append_val(list, series);
    }
}

static void load_live(Loader *loader, const json_t *live)
{
    Answer *answer = loader->answer;
    if (live == NULL) {
        return;
    }
    g_autofree double *weights = answer_weights(answer);
    answer->live = series_measured(
        (Band){0}, load_values(loader, json_object_get(live, "values"), "live", answer->count),
        weights, answer->count);
    answer->live.growth = (Growth){member_trend(live, "trend"), rate_in(live)};
}

static void load_overlays(Loader *loader, const json_t *overlays)
{
    const bool in_bytes = loader->answer->seconds != NULL;
    for (size_t i = 0; i < json_array_size(overlays); i++) {
        const json_t *object = json_array_get(overlays, i);
        const size_t count = json_array_size(json_object_get(object, "times_s"));
        if (count > 0 && member_text(object, "key") != NULL &&
            member_text(object, "label") != NULL) {
            Overlay overlay = {g_intern_string(member_text(object, "key")),
                               g_intern_string(member_text(object, "label")),
                               .count = count,
                               .times = g_new(double, count),
                               .seconds = in_bytes ? g_new(double, count) : NULL,
                               .values = load_values(loader, json_object_get(object, "values"),
                                                     "overlays", count)};
            load_times(loader, object, in_bytes ? "allocated" : "times_s", overlay.times, count);
            load_times(loader, object, "times_s", overlay.seconds, in_bytes ? count : 0);
            overlay.peak = overlay.values[values_highest_index(overlay.values, count)];
            g_array_append_val(loader->answer->overlays, overlay);
        }
    }
}

static void load_markers(Loader *loader, const json_t *markers)
{
    for (size_t i = 0; i < json_array_size(markers); i++) {
        const json_t *object = json_array_get(markers, i);
        const char *place = loader->answer->seconds != NULL ? "allocated" : "time_s";
        const TimedMarker marker = {amount_of(loader, json_object_get(object, place), "markers"),
                                    amount_of(loader, json_object_get(object, "time_s"), "markers"),
                                    text_or(text_of(loader, object, "label"), ""),
                                    member_is(object, "kind", "message"), false};
        g_array_append_val(loader->answer->markers, marker);
    }
}

/* A compared run's warnings are not loaded, since they are mixed with its baseline's. */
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

/* True if a stored note is about a comparison. The JSON of 1.x has no note codes (`name` is NULL),
 * so its two such notes are known by their text. */
static bool is_about_comparison(const char *text, const char *name)
{
    if (name == NULL) {
        return g_str_has_prefix(text, "The baseline has another window or filter") ||
               g_str_has_prefix(text, "The sampling cannot support this verdict: ");
    }
    return note_concerns_comparison(choice_named(name, NOTE_NAMES));
}

static void load_notes(Answer *answer, const json_t *root)
{
    const json_t *notes = json_object_get(root, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const char *text = json_string_value(json_array_get(notes, i));
        const char *name =
            json_string_value(json_array_get(json_object_get(root, "note_codes"), i));
        if (text != NULL && !is_about_comparison(text, name)) {
            answer_note(answer, NOTE_STORED, text);
        }
    }
}

static void load_remarks(Answer *answer, const json_t *remarks)
{
    for (size_t i = 0; i < json_array_size(remarks); i++) {
        const json_t *object = json_array_get(remarks, i);
        for (RemarkCode code = 0; code < REMARK_CODE_COUNT; code++) {
            const RemarkNames names = remark_names(code);
            if (member_is(object, "code", names.code)) {
                answer->remarks[code] = (Remark){true, member_count(object, names.size),
                                                 member_count(object, names.beside)};
            }
        }
    }
    /* 1.x took whatever a census missed for fragmentation, which a log cannot show. */
    answer->remarks[REMARK_FRAGMENTED].made &= answer->remarks[REMARK_FRAGMENTED].beside == 0;
}

static bool load(Answer *answer, const json_t *root, const ChartKind **kind, GError **error)
{
    *kind = kind_named(member_text(root, "chart"));
    const json_t *schema = json_object_get(root, "schema");
    if (json_object_get(root, "cost_centres") != NULL && json_object_get(root, "profile") != NULL) {
        return error_set(error, ERROR_INPUT,
                         "it is GHC's time profile (+RTS -pj), which speedscope draws; for a heap "
                         "profile, run with +RTS -hc -l and give the .eventlog");
    }
    if (!json_is_number(schema) || *kind == NULL || (*kind)->restore == NULL) {
        return error_set(error, ERROR_INPUT,
                         "it is not JSON that hp2chart can read back as a chart; write one with "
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
    load_live(&loader, json_object_get(root, "live"));
    load_markers(&loader, json_object_get(root, "markers"));
    load_overlays(&loader, json_object_get(root, "overlays"));
    load_warnings(&loader, root);
    load_notes(answer, root);
    load_remarks(answer, json_object_get(root, "remarks"));
    answer->band_count = answer->bands->len + answer->folded->len - (answer->folded->len > 0);

    check(&loader, answer->bands->len > 0, "bands");
    if (loader.fault == NULL) {
        check(&loader, (*kind)->restore(root, answer), (*kind)->name);
    }
    return loader.fault == NULL ||
           error_set(error, ERROR_INPUT, "its \"%s\" is missing or wrong; write it again",
                     loader.fault);
}

Answer *stored_parse(Bytes json, const char *file, const ChartKind **kind, GError **error)
{
    json = skip_lead(json);
    json_error_t problem;
    g_autoptr(json_t) root = json_loadb((const char *)json.data, json.size, 0, &problem);
    if (root == NULL) {
        error_set(error, ERROR_INPUT, "it is not valid JSON at line %d: %s; write it again",
                  problem.line, problem.text);
        return NULL;
    }
    g_autoptr(Answer) answer = answer_new(file);
    return load(answer, root, kind, error) ? g_steal_pointer(&answer) : NULL;
}
