#include "analysis/history/history.h"

#include "analysis/compare/noise.h"
#include "analysis/stored/stored_names.h"
#include "base/json_writer.h"
#include "base/limits.h"

#include <math.h>
#include <string.h>

enum { KEPT_FAMILIES = 10, SNIFF_BYTES = 8192, WARNED_LINES = 10 };

/* A family is kept if it has this share of the peak or of the mean. */
static const double KEPT_SHARE = 0.005;

static const char LINE_START[] = "{\"history\":";

typedef enum { LINE_READ, LINE_TORN, LINE_FOREIGN, LINE_TOO_NEW } LineResult;

static bool begins_like_a_line(Bytes line)
{
    return line.size > 0 && (bytes_start_with(line, LINE_START) || bytes_begin(line, LINE_START));
}

/* Takes the next line off *text, without the white space around it. */
static Bytes take_line(Bytes *text)
{
    const uint8_t *newline = memchr(text->data, '\n', text->size);
    Bytes line = {text->data, newline != NULL ? (size_t)(newline - text->data) : text->size};
    const size_t used = line.size + (newline != NULL);
    *text = (Bytes){text->data + used, text->size - used};
    while (line.size > 0 && g_ascii_isspace(line.data[line.size - 1])) {
        line.size--;
    }
    return bytes_without_byte_order_mark(line);
}

static json_t *parse_line(Bytes line)
{
    g_autofree char *valid = g_utf8_make_valid((const char *)line.data, (gssize)line.size);
    return json_loads(valid, JSON_DECODE_INT_AS_REAL, NULL);
}

bool history_recognise(Bytes start)
{
    start.size = MIN(start.size, (size_t)SNIFF_BYTES);
    while (start.size > 0) {
        const Bytes line = take_line(&start);
        if (line.size > 1 && begins_like_a_line(line)) {
            return true;
        }
        g_autoptr(json_t) object = parse_line(line);
        if (json_object_get(object, "history") != NULL) {
            return true;
        }
    }
    return false;
}

static void free_benchmark(void *pointer)
{
    Benchmark *benchmark = pointer;
    g_free(benchmark->name);
    g_array_unref(benchmark->runs);
    g_free(benchmark);
}

/* `numbers` has 1 + the number of each label. */
static uint32_t number_of_label(History *history, GHashTable *numbers, const char *label)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, label));
    if (number == 0) {
        g_ptr_array_add(history->labels, g_strdup(label));
        number = history->labels->len;
        g_hash_table_insert(numbers, history->labels->pdata[number - 1], GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void add_run(History *history, const char *name, HistoryRun run)
{
    Benchmark *benchmark = g_hash_table_lookup(history->by_name, name);
    if (benchmark == NULL) {
        benchmark = g_new(Benchmark, 1);
        *benchmark = (Benchmark){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(HistoryRun))};
        g_ptr_array_add(history->benchmarks, benchmark);
        g_hash_table_insert(history->by_name, benchmark->name, benchmark);
    }
    g_array_append_val(benchmark->runs, run);
}

/* The line's figure for `measure`; NaN if it is missing or out of range. */
static double size_in(const json_t *line, Measure measure)
{
    const json_t *size = json_object_get(line, MEASURE_NAMES[measure]);
    const double value = json_number_value(size);
    return json_is_number(size) && value >= 0 && value <= (double)LIMIT_TOTAL ? value : (double)NAN;
}

/* A line from 1.x has only the peak of the live bytes, among the runtime's figures. */
static void read_live(const json_t *line, HistoryRun *run)
{
    const json_t *live = json_object_get(line, "live");
    const uint64_t peak = stored_runtime(line).live;
    run->by_live = member_is(line, "judged_by", "live");
    run->live[MEASURE_PEAK] = size_in(live, MEASURE_PEAK);
    run->live[MEASURE_MEAN] = size_in(live, MEASURE_MEAN);
    if (live == NULL && peak > 0 && !isnan(run->size[MEASURE_PEAK])) {
        run->live[MEASURE_PEAK] = (double)peak;
        run->live[MEASURE_MEAN] = live_mean_from_peak(run->size, (double)peak);
    }
}

void history_go_by_live(GArray *runs)
{
    for (guint i = 0; i < runs->len; i++) {
        HistoryRun *run = &g_array_index(runs, HistoryRun, i);
        run->by_live = !isnan(run->live[MEASURE_PEAK]) && !isnan(run->live[MEASURE_MEAN]);
        if (run->by_live) {
            memcpy(run->size, run->live, sizeof run->live);
        }
    }
}

static bool has_figures(const json_t *line, const HistoryRun *run)
{
    if (json_is_null(json_object_get(line, "peak")) &&
        json_is_null(json_object_get(line, "mean"))) {
        return !isnan(run->size[MEASURE_ALLOCATION]);
    }
    return !isnan(run->size[MEASURE_PEAK]) && !isnan(run->size[MEASURE_MEAN]);
}

static uint32_t hash_of_method(const json_t *line)
{
    static const char *const TEXTS[] = {"breakdown", "clock", "group_by", "selection", "filter"};
    uint32_t hash = (uint32_t)json_is_true(json_object_get(line, "paced")) +
                    (uint32_t)(member_count(line, "pace") >> 8) +
                    g_double_hash(&(double){member_amount(line, "time_limit_s")});
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        hash = 33 * hash + g_str_hash(text_or(member_text(line, TEXTS[i]), ""));
    }
    return hash;
}

static LineResult read_line(History *history, GHashTable *numbers, Bytes text)
{
    g_autoptr(json_t) line = parse_line(text);
    if (line == NULL) {
        return begins_like_a_line(text) ? LINE_TORN : LINE_FOREIGN;
    }
    const double version = json_number_value(json_object_get(line, "history"));
    const char *label = member_text(line, "label");
    const char *name = member_text(line, "name");
    const char *ghc = member_text(line, "ghc");
    HistoryRun run = {.failed = member_is(line, "verdict", "failed"),
                      .undecided = member_is(line, "verdict", "undecided"),
                      .ungated = json_is_false(json_object_get(line, "gated")),
                      .accepted = json_is_true(json_object_get(line, "accepted")),
                      .method = hash_of_method(line),
                      .compiler = ghc != NULL ? g_str_hash(ghc) : 0,
                      .line = text};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        run.size[measure] = size_in(line, measure);
    }
    read_live(line, &run);
    if (version != HISTORY_VERSION || label == NULL || name == NULL) {
        return version > HISTORY_VERSION ? LINE_TOO_NEW : LINE_FOREIGN;
    }
    const bool measured = !member_is(line, "verdict", "error");
    if (measured && !has_figures(line, &run)) {
        return LINE_FOREIGN;
    }
    run.label = number_of_label(history, numbers, label);
    if (measured) {
        add_run(history, name, run);
    }
    return LINE_READ;
}

static int compare_labels(const void *left, const void *right)
{
    return ORDER(((const HistoryRun *)left)->label, ((const HistoryRun *)right)->label);
}

static void settle_runs(GArray *runs)
{
    g_array_sort(runs, compare_labels);
    for (guint i = 0; i < runs->len; i++) {
        if (g_array_index(runs, HistoryRun, i).by_live) {
            history_go_by_live(runs);
            return;
        }
    }
}

History *history_parse(GString *text, const char *file, GError **error)
{
    g_autoptr(History) history = g_new(History, 1);
    *history = (History){g_utf8_make_valid(file, -1),
                         text,
                         g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new_with_free_func(free_benchmark),
                         g_hash_table_new(g_str_hash, g_str_equal),
                         warnings_new()};
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    Bytes rest = bytes_in(text);
    for (uint64_t number = 1; rest.size > 0; number++) {
        const Bytes line = take_line(&rest);
        const LineResult result = line.size > 0 ? read_line(history, numbers, line) : LINE_READ;
        if (result == LINE_TOO_NEW) {
            error_set(error, ERROR_INPUT,
                      "line %" G_GUINT64_FORMAT
                      " uses a later version of the history format than %d; upgrade hp2chart",
                      number, HISTORY_VERSION);
            return NULL;
        }
        if (result != LINE_READ && history->warnings->len <= WARNED_LINES) {
            const WarningCode code =
                result == LINE_TORN ? WARNING_HISTORY_TORN : WARNING_HISTORY_FOREIGN;
            warnings_add(history->warnings,
                         history->warnings->len < WARNED_LINES ? code : WARNING_HISTORY_MORE,
                         history->file, number, NULL);
        }
    }
    for (guint i = 0; i < history->benchmarks->len; i++) {
        settle_runs(((Benchmark *)history->benchmarks->pdata[i])->runs);
    }
    return g_steal_pointer(&history);
}

void history_free(History *history)
{
    g_free(history->file);
    g_string_free(history->text, TRUE);
    g_ptr_array_unref(history->labels);
    g_ptr_array_unref(history->benchmarks);
    g_hash_table_unref(history->by_name);
    g_ptr_array_unref(history->warnings);
    g_free(history);
}

RunSummary *history_summary(const History *history, const HistoryRun *run)
{
    g_autoptr(json_t) line = parse_line(run->line);
    RunSummary *summary = summary_new();
    summary->file = text_keep(summary->text, history->file);
    summary->origin = stored_origin(summary->text, line);
    summary->origin.value_unit = text_keep(summary->text, member_text(line, "unit"));
    summary->clock = member_choice(line, "clock", CLOCK_NAMES);
    summary->grouping = member_choice(line, "group_by", GROUPING_NAMES);
    summary->selection = text_keep(summary->text, text_or(member_text(line, "selection"), ""));
    summary->trend = member_trend(line, "leak");
    summary->abridged = true;
    summary->origin.rts_filter = text_keep(summary->text, member_text(line, "filter"));
    summary->coverage = stored_coverage(line);
    summary->sampling_error[MEASURE_PEAK] = member_amount(line, "peak_error");
    summary->sampling_error[MEASURE_MEAN] = member_amount(line, "mean_error");
    summary->runtime = stored_runtime(line);
    memcpy(summary->size, run->size, sizeof summary->size);
    memcpy(summary->live, run->live, sizeof summary->live);
    summary->census[MEASURE_PEAK] = size_in(line, MEASURE_PEAK);
    summary->census[MEASURE_MEAN] = size_in(line, MEASURE_MEAN);
    summary->by_live = run->by_live;
    const json_t *bands = json_object_get(line, "bands");
    for (size_t i = 0; i < json_array_size(bands); i++) {
        const json_t *band = json_array_get(bands, i);
        FamilySummary family = {stored_band(summary->text, band),
                                .growing = json_is_true(json_object_get(band, "growing"))};
        for (Measure measure = 0; measure < MEASURE_ALLOCATION; measure++) {
            family.size[measure] = member_amount(band, MEASURE_NAMES[measure]);
        }
        if (band_key(&family.name) != NULL) {
            g_array_append_val(summary->families, family);
        }
    }
    return summary;
}

static double share_of(const FamilySummary *family, const RunSummary *summary)
{
    return fmax(family->size[MEASURE_PEAK] / fmax(summary->size[MEASURE_PEAK], 1),
                family->size[MEASURE_MEAN] / fmax(summary->size[MEASURE_MEAN], 1));
}

static int compare_shares(const void *left, const void *right, void *summary)
{
    return ORDER(share_of(right, summary), share_of(left, summary));
}

static void put_families(JsonWriter *json, const RunSummary *summary)
{
    g_autoptr(GArray) families = g_array_copy(summary->families);
    g_array_sort_with_data(families, compare_shares, (void *)summary);
    put_open(json, "bands", '[');
    for (guint i = 0; i < MIN(families->len, (guint)KEPT_FAMILIES); i++) {
        const FamilySummary *family = &g_array_index(families, FamilySummary, i);
        if (share_of(family, summary) < KEPT_SHARE) {
            break;
        }
        put_open(json, NULL, '{');
        put_string(json, "key", family->name.field[FIELD_FAMILY]);
        if (!g_str_equal(band_label(&family->name), family->name.field[FIELD_FAMILY])) {
            put_string(json, "label", band_label(&family->name));
        }
        if (family->name.field[FIELD_FILE] != NULL) {
            put_string(json, "location", family->name.field[FIELD_LOCATION]);
        }
        put_number(json, "peak", family->size[MEASURE_PEAK], 0);
        put_number(json, "mean", family->size[MEASURE_MEAN], 0);
        if (family->growing) {
            put_bool(json, "growing", true);
        }
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_sizes(JsonWriter *json, const RunSummary *summary)
{
    put_number(json, "peak", summary->census[MEASURE_PEAK], 0);
    put_number(json, "mean", summary->census[MEASURE_MEAN], 0);
    if (!isnan(summary->live[MEASURE_PEAK])) {
        put_open(json, "live", '{');
        put_number(json, "peak", summary->live[MEASURE_PEAK], 0);
        put_number(json, "mean", summary->live[MEASURE_MEAN], 0);
        put_close(json, '}');
    }
    if (summary->by_live) {
        put_string(json, "judged_by", "live");
    }
}

void history_append_line(GString *out, const char *label, const char *name,
                         const RunSummary *summary, const char *verdict, HistoryEntry entry)
{
    JsonWriter json = {.out = out, .one_line = true};
    put_open(&json, NULL, '{');
    put_count(&json, "history", HISTORY_VERSION);
    put_string(&json, "label", label);
    put_string(&json, "name", name);
    put_sizes(&json, summary);
    if (summary_has(summary, MEASURE_ALLOCATION)) {
        put_number(&json, "allocation", summary->size[MEASURE_ALLOCATION], 0);
        put_runtime(&json, &summary->runtime);
    }
    if (summary->origin.ghc != NULL) {
        put_string(&json, "ghc", summary->origin.ghc);
    }
    if (entry == ENTRY_ACCEPTED) {
        put_bool(&json, "accepted", true);
    } else if (entry == ENTRY_UNGATED) {
        put_bool(&json, "gated", false);
    }
    if (summary->origin.value_unit != NULL) {
        put_string(&json, "unit", summary->origin.value_unit);
    }
    put_string(&json, "verdict", verdict);
    put_string(&json, "leak", trend_name(summary->trend));
    put_string(&json, "format", input_format_name(summary->origin.format));
    put_string(&json, "state", input_state_name(summary->origin.state));
    put_string(&json, "breakdown", breakdown_names(summary->origin.breakdown)->name);
    put_bool(&json, "paced", summary->origin.paced);
    put_conditions(&json, &summary->origin);
    put_coverage(&json, summary->coverage);
    put_string(&json, "filter", text_or(summary->origin.rts_filter, ""));
    if (summary->sampling_error[MEASURE_MEAN] > 0) {
        put_number(&json, "peak_error", summary->sampling_error[MEASURE_PEAK], 4);
        put_number(&json, "mean_error", summary->sampling_error[MEASURE_MEAN], 4);
    }
    put_string(&json, "clock", CLOCK_NAMES[summary->clock]);
    put_string(&json, "group_by", GROUPING_NAMES[summary->grouping]);
    put_string(&json, "selection", summary->selection);
    put_families(&json, summary);
    put_close(&json, '}');
    g_string_append_c(out, '\n');
}

GArray *history_by_label(const GArray *runs)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(LabelRuns));
    g_autofree double *sizes = g_new(double, runs->len);
    for (guint start = 0, end = 0; start < runs->len; start = end) {
        const HistoryRun *first = &g_array_index(runs, HistoryRun, start);
        while (end < runs->len && g_array_index(runs, HistoryRun, end).label == first->label) {
            end++;
        }
        LabelRuns label = {first, end - start, {0}};
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            size_t known = 0;
            for (size_t i = 0; i < label.count; i++) {
                sizes[known] = first[i].size[measure];
                known += isnan(sizes[known]) ? 0U : 1U;
            }
            label.size[measure] = known > 0 ? median_of(sizes, known) : (double)NAN;
        }
        g_array_append_val(labels, label);
    }
    return labels;
}

double *label_logs(const GArray *labels, Measure measure)
{
    double *logs = g_new(double, labels->len);
    for (guint i = 0; i < labels->len; i++) {
        logs[i] = log_size(g_array_index(labels, LabelRuns, i).size[measure]);
    }
    return logs;
}
