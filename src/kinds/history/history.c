/* The peak and the mean of each benchmark over the labels of a history. */
#include "analysis/bands/groups.h"
#include "chart/pages/small_multiples.h"
#include "kinds/history/trends.h"
#include "kinds/tables.h"

enum { LABEL_CHARACTERS = 12, BAND_CHARACTERS = 40, NAMED_STEPS = 3 };

typedef struct {
    History *history;
    GArray *trends; /* of BenchmarkTrend */
    GStringChunk *text;
} Trends;

static void free_trends(void *pointer)
{
    Trends *all = pointer;
    for (guint i = 0; i < all->trends->len; i++) {
        trend_clear(&g_array_index(all->trends, BenchmarkTrend, i));
    }
    g_array_unref(all->trends);
    history_free(all->history);
    g_string_chunk_free(all->text);
    g_free(all);
}

/* NULL past the last. */
static const BenchmarkTrend *trend_at(const Answer *answer, size_t index)
{
    const GArray *trends = ((const Trends *)answer->details)->trends;
    return index < trends->len ? &g_array_index(trends, BenchmarkTrend, index) : NULL;
}

static const char *label_at(const Answer *answer, const BenchmarkTrend *trend, size_t index)
{
    return ((const Trends *)answer->details)
        ->history->labels->pdata[trend_label(trend, index)->first->label];
}

static Notation notation_of(const Answer *answer, const BenchmarkTrend *trend)
{
    Notation notation = notation_for(ALONG_CENSUSES, trend->unit, NULL);
    notation.decimal = answer->notation.decimal;
    return notation;
}

static void *history_digest(Contents *contents, const Query *query, GError **error)
{
    if (contents->history == NULL) {
        error_set(error, ERROR_NO_DATA,
                  "it is not a history; make one with --history FILE --label TEXT, and give that");
        return NULL;
    }
    Trends *all = g_new(Trends, 1);
    History *history = g_steal_pointer(&contents->history);
    *all = (Trends){history, g_array_new(FALSE, FALSE, sizeof(BenchmarkTrend)),
                    g_string_chunk_new(256)};
    for (guint i = 0; i < history->benchmarks->len; i++) {
        const Benchmark *benchmark = history->benchmarks->pdata[i];
        const Band name = band_named(benchmark->name, benchmark->name, NULL);
        if (groups_filter_keeps(query, &name)) {
            const BenchmarkTrend trend = trend_of(history, benchmark, all->text);
            g_array_append_val(all->trends, trend);
        }
    }
    return all;
}

static bool history_join(GPtrArray *digests, const Query *query, Answer *answer, GError **error)
{
    (void)query;
    const Trends *all = answer->details = g_ptr_array_steal_index(digests, 0);
    const History *history = all->history;
    answer->free_details = free_trends;
    warnings_copy(answer->warnings, history->warnings, NULL);
    size_t steps = 0;
    size_t creeps = 0;
    for (guint i = 0; i < all->trends->len; i++) {
        steps += trend_at(answer, i)->steps->len;
        creeps += trend_at(answer, i)->creep.change > 0;
    }
    answer->subject = "memory from build to build";
    answer->headline = text_keep_printf(
        answer->text, "%s · %s · %s · %s",
        show_counted(all->trends->len, "benchmark", "benchmarks").text,
        show_counted(history->labels->len, "label", "labels").text,
        show_counted(steps, "step", "steps").text, show_counted(creeps, "creep", "creeps").text);
    return all->trends->len > 0 ||
           error_set(error, ERROR_NO_DATA, "%s",
                     history->benchmarks->len > 0
                         ? "the filter leaves no benchmark; loosen --include or --exclude"
                         : "it holds no whole run yet; add one with --history FILE --label TEXT");
}

/* "+20% at c17 (Bin)", or "+9% from c3 to c12 (Bin)". */
static void append_shift(GString *text, const Answer *answer, const BenchmarkTrend *trend,
                         const Shift *shift)
{
    g_autofree char *from = text_abridge(label_at(answer, trend, shift->from), LABEL_CHARACTERS);
    g_autofree char *to = text_abridge(label_at(answer, trend, shift->to), LABEL_CHARACTERS);
    text_join(text, ", ", show_percent_change(shift->change).text);
    if (shift == &trend->creep) {
        g_string_append_printf(text, " creep from %s to %s", from, to);
    } else {
        g_string_append_printf(text, " at %s", to);
    }
    if (band_key(&shift->band) != NULL) {
        g_autofree char *band = text_abridge(band_title(&shift->band), BAND_CHARACTERS);
        g_string_append_printf(text, " in %s", band);
    }
}

/* The creep and the steps, from the latest back, or either alone. */
static char *shifts_in_words(const Answer *answer, const BenchmarkTrend *trend, bool creep,
                             bool steps)
{
    GString *text = g_string_new(NULL);
    if (creep && trend->creep.change > 0) {
        append_shift(text, answer, trend, &trend->creep);
    }
    for (guint i = 0; steps && i < MIN(trend->steps->len, (guint)NAMED_STEPS); i++) {
        append_shift(text, answer, trend,
                     &g_array_index(trend->steps, Shift, trend->steps->len - 1 - i));
    }
    if (steps && trend->steps->len > NAMED_STEPS) {
        text_join_printf(text, ", ", "and %u earlier", trend->steps->len - NAMED_STEPS);
    }
    return g_string_free(text, FALSE);
}

static void add_multiple(const Answer *answer, const BenchmarkTrend *trend, Sketch *sketch)
{
    Multiple *chart = multiples_add(sketch, trend->name);
    chart->notation = notation_of(answer, trend);
    chart->remark =
        text_or(text_take(sketch->text, shifts_in_words(answer, trend, true, true)), "steady");
    chart->first =
        text_keep(sketch->text, trend->labels->len > 1 ? label_at(answer, trend, 0) : NULL);
    chart->last = text_keep(sketch->text, label_at(answer, trend, trend->labels->len - 1));
    for (guint i = 0; i < trend->labels->len; i++) {
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            points_add(chart->curves[measure], i, trend_label(trend, i)->size[measure]);
        }
    }
    for (guint i = 0; i < trend->steps->len; i++) {
        const Shift *step = &g_array_index(trend->steps, Shift, i);
        g_array_append_vals(chart->marks, &(double){(double)step->to}, 1);
        chart->tag = step->change > 0 ? "step up" : "step down";
        chart->role = step->change > 0 ? INK_ALERT : INK_MUTED;
    }
    if (trend->creep.change > 0) {
        chart->shade_from = (double)trend->creep.from;
        chart->shade_to = (double)trend->creep.to;
        chart->tag = chart->tag != NULL ? "step, creep" : "creep";
        chart->role = chart->role == INK_ALERT ? INK_ALERT : INK_CAUTION;
    }
}

/* Those that moved come first, since not all may fit. */
static void history_sketch(const Answer *answer, Sketch *sketch)
{
    static const MultiplesKey KEY = {{"peak", "mean"}, "step", "creep"};
    multiples_begin(sketch, &KEY);
    for (int steady = 0; steady < 2; steady++) {
        const BenchmarkTrend *trend = NULL;
        for (size_t i = 0; (trend = trend_at(answer, i)) != NULL; i++) {
            if ((trend->steps->len == 0 && trend->creep.change == 0) == steady) {
                add_multiple(answer, trend, sketch);
            }
        }
    }
}

static void history_tabulate(const Answer *answer, const BandColumns *columns, GPtrArray *tables)
{
    static const char *const HEADINGS[] = {"benchmark", "labels", "last peak",
                                           "last mean", "steps",  "creep"};
    (void)columns;
    Table *table = tables_add(tables);
    table_columns(table, "lrrrll", HEADINGS);
    const BenchmarkTrend *trend = NULL;
    for (size_t i = 0; (trend = trend_at(answer, i)) != NULL; i++) {
        const Notation notation = notation_of(answer, trend);
        g_autofree char *steps = shifts_in_words(answer, trend, false, true);
        g_autofree char *creep = shifts_in_words(answer, trend, true, false);
        table_cell(table, trend->name);
        table_cell(table, show_count(trend->labels->len).text);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            table_cell(table, show_value(&notation,
                                         trend_label(trend, trend->labels->len - 1)->size[measure])
                                  .text);
        }
        table_cell(table, steps);
        table_cell(table, creep);
    }
}

static void put_shift(const Answer *answer, const BenchmarkTrend *trend, const Shift *shift,
                      JsonWriter *json)
{
    const bool creep = shift == &trend->creep;
    put_open(json, creep ? "creep" : NULL, '{');
    put_string(json, creep ? "to" : "label", label_at(answer, trend, shift->to));
    put_string(json, "from", label_at(answer, trend, shift->from));
    put_string(json, "measure", MEASURE_NAMES[shift->measure]);
    put_number(json, "change_percent", 100 * shift->change, 2);
    put_string(json, "band", band_label(&shift->band));
    put_string(json, "band_key", band_key(&shift->band));
    put_close(json, '}');
}

static void put_benchmark(const Answer *answer, const BenchmarkTrend *trend, JsonWriter *json)
{
    static const char *const LISTS[] = {"peaks", "means", "repeats"};
    const guint count = trend->labels->len;
    put_open(json, NULL, '{');
    put_string(json, "name", trend->name);
    put_open(json, "labels", '[');
    json->one_line = true;
    for (guint i = 0; i < count; i++) {
        put_string(json, NULL, label_at(answer, trend, i));
    }
    put_close(json, ']');
    json->one_line = false;
    g_autofree uint64_t *values = g_new(uint64_t, count);
    for (size_t list = 0; list < G_N_ELEMENTS(LISTS); list++) {
        for (guint i = 0; i < count; i++) {
            values[i] = list < MEASURE_COUNT ? (uint64_t)trend_label(trend, i)->size[list]
                                             : trend_label(trend, i)->count;
        }
        put_counts(json, LISTS[list], values, count);
    }
    put_open(json, "steps", '[');
    for (guint i = 0; i < trend->steps->len; i++) {
        put_shift(answer, trend, &g_array_index(trend->steps, Shift, i), json);
    }
    put_close(json, ']');
    if (trend->creep.change > 0) {
        put_shift(answer, trend, &trend->creep, json);
    } else {
        put_string(json, "creep", NULL);
    }
    put_close(json, '}');
}

static void history_fields(const Answer *answer, JsonWriter *json)
{
    put_open(json, "benchmarks", '[');
    for (size_t i = 0; trend_at(answer, i) != NULL; i++) {
        put_benchmark(answer, trend_at(answer, i), json);
    }
    put_close(json, ']');
}

static void history_rows(const Answer *answer, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"name", "label", "peak", "mean", "repeats"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    const BenchmarkTrend *trend = NULL;
    for (size_t i = 0; (trend = trend_at(answer, i)) != NULL; i++) {
        for (guint at = 0; at < trend->labels->len; at++) {
            csv_text(csv, trend->name);
            csv_text(csv, label_at(answer, trend, at));
            csv_count(csv, (uint64_t)trend_label(trend, at)->size[MEASURE_PEAK]);
            csv_count(csv, (uint64_t)trend_label(trend, at)->size[MEASURE_MEAN]);
            csv_count(csv, trend_label(trend, at)->count);
            csv_end_row(csv);
        }
    }
}

static const Joining JOINING = {
    .of_history = true, .digest = history_digest, .free_digest = free_trends, .join = history_join};

const ChartKind HISTORY_CHART = {
    .name = "history",
    .accepts = SCOPE_FILTER,
    .columns = &SIZE_COLUMNS,
    .joining = &JOINING,
    .sketch = history_sketch,
    .tabulate = history_tabulate,
    .put_fields = history_fields,
    .put_rows = history_rows,
};
