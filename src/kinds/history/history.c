/* The peak, the mean and the allocation of each benchmark over the labels of a history. */
#include "analysis/bands/groups.h"
#include "chart/pages/small_multiples.h"
#include "kinds/history/trends.h"
#include "kinds/tables.h"

#include <math.h>

enum { BAND_CHARACTERS = 40, NAMED_STEPS = 3 };

/* The charts across a page share PAGE_LABEL_CHARACTERS for the build labels in their comments. */
enum { PAGE_LABEL_CHARACTERS = 120, FEW_BENCHMARKS = 4 };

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

/* Returns NULL for an index past the last benchmark. */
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

static Trends *trends_of(History *history, const Query *query)
{
    Trends *all = g_new(Trends, 1);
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

static bool history_answer(History *history, const Query *query, Answer *answer, GError **error)
{
    const Trends *all = answer->details = trends_of(history, query);
    answer->free_details = free_trends;
    answer->notation.decimal = query->decimal;
    warnings_copy(answer->warnings, history->warnings, NULL);
    size_t steps = 0;
    size_t creeps = 0;
    for (guint i = 0; i < all->trends->len; i++) {
        const BenchmarkTrend *trend = trend_at(answer, i);
        steps += trend->heap.steps->len + trend->allocation.steps->len;
        creeps += (trend->heap.creep.change > 0 ? 1U : 0) + (trend->allocation.creep.change > 0);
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

/* The movement that a phrase describes, and how long a label may be in it. */
typedef struct {
    const Answer *answer;
    const BenchmarkTrend *trend;
    const Movement *movement;
    size_t label_characters;
} Topic;

static char *brief_label(const Topic *topic, size_t index)
{
    return text_abridge(label_at(topic->answer, topic->trend, index), topic->label_characters);
}

/* "+20% at c17 in Bin", or "mean +9% creep from c3 to c12 in Bin". */
static void append_shift(GString *text, const Topic *topic, const Shift *shift)
{
    g_autofree char *from = brief_label(topic, shift->from);
    g_autofree char *to = brief_label(topic, shift->to);
    text_join_printf(text, ", ", "%s%s", shift->measure == MEASURE_MEAN ? "mean " : "",
                     show_percent_change(shift->change).text);
    if (shift == &topic->movement->creep) {
        g_string_append_printf(text, " creep from %s to %s", from, to);
    } else {
        g_string_append_printf(text, " at %s", to);
    }
    if (band_key(&shift->band) != NULL) {
        g_autofree char *band = text_abridge(band_title(&shift->band), BAND_CHARACTERS);
        g_string_append_printf(text, " in %s", band);
    }
}

static void append_creep(GString *text, const Topic *topic)
{
    if (topic->movement->creep.change > 0) {
        append_shift(text, topic, &topic->movement->creep);
    }
}

/* Describes the steps, the latest first. */
static void append_steps(GString *text, const Topic *topic)
{
    const GArray *steps = topic->movement->steps;
    const Flips *flips = &topic->movement->flips;
    if (flips->count > 0) {
        text_join_printf(text, ", ", "flips %zu times between levels %s apart", flips->count,
                         show_percent(flips->gap).text);
        return;
    }
    for (guint i = 0; i < MIN(steps->len, (guint)NAMED_STEPS); i++) {
        append_shift(text, topic, &g_array_index(steps, Shift, steps->len - 1 - i));
    }
    if (steps->len > NAMED_STEPS) {
        text_join_printf(text, ", ", "and %u earlier", steps->len - NAMED_STEPS);
    }
}

static void append_movement(GString *text, const Topic *topic)
{
    append_creep(text, topic);
    append_steps(text, topic);
}

static void append_breaks(GString *text, const Topic *topic)
{
    const GArray *breaks = topic->trend->breaks;
    for (guint i = 0; i < MIN(breaks->len, (guint)NAMED_STEPS); i++) {
        const Break *change = &g_array_index(breaks, Break, breaks->len - 1 - i);
        g_autofree char *label = brief_label(topic, change->at);
        text_join_printf(text, ", ", "%s from %s", change->setting, label);
    }
}

static void mark_movement(Multiple *chart, const Movement *movement)
{
    for (guint i = 0; movement->flips.count == 0 && i < movement->steps->len; i++) {
        const Shift *step = &g_array_index(movement->steps, Shift, i);
        g_array_append_vals(chart->marks, &(double){(double)step->to}, 1);
        chart->tag = step->change > 0 ? "step up" : "step down";
        chart->role = step->change > 0 ? INK_ALERT : INK_MUTED;
    }
    if (movement->flips.count > 0) {
        chart->tag = "flips";
        chart->role = INK_CAUTION;
    }
    if (movement->creep.change > 0) {
        chart->shade_from = (double)movement->creep.from;
        chart->shade_to = (double)movement->creep.to;
        chart->tag = chart->tag != NULL ? "step, creep" : "creep";
        chart->role = chart->role == INK_ALERT ? INK_ALERT : INK_CAUTION;
    }
}

/* Adds a small chart of the measures from `first` up to `end`, unless no label has them. */
static void add_multiple(const Topic *topic, Measure first, Measure end, Sketch *sketch)
{
    const BenchmarkTrend *trend = topic->trend;
    const guint count = trend->labels->len;
    g_autofree char *name =
        g_strconcat(trend->name, first == MEASURE_ALLOCATION ? ": allocation" : "", NULL);
    Multiple *chart = NULL;
    for (guint i = 0; i < count; i++) {
        for (Measure measure = first; measure < end && !isnan(trend_label(trend, i)->size[measure]);
             measure++) {
            if (chart == NULL) {
                chart = multiples_add(sketch, name);
            }
            points_add(chart->curves[measure], i, trend_label(trend, i)->size[measure]);
        }
    }
    if (chart == NULL) {
        return;
    }
    g_autoptr(GString) comment = g_string_new(NULL);
    append_movement(comment, topic);
    text_join(comment, "", comment->len == 0 ? "no step or creep" : NULL);
    append_breaks(comment, topic);
    chart->comment = text_keep(sketch->text, comment->str);
    chart->notation = notation_of(topic->answer, trend);
    chart->fits_values = true;
    chart->to = count - 1;
    chart->first = text_keep(sketch->text, count > 1 ? label_at(topic->answer, trend, 0) : NULL);
    chart->last = text_keep(sketch->text, label_at(topic->answer, trend, count - 1));
    for (guint i = 0; i < trend->breaks->len; i++) {
        g_array_append_vals(chart->breaks,
                            &(double){(double)g_array_index(trend->breaks, Break, i).at - 0.5}, 1);
    }
    mark_movement(chart, topic->movement);
}

/* Charts that moved come first, since not all may fit. If there are few benchmarks they keep their
 * order, so that each one's allocation lies under its heap. */
static void history_sketch(const Answer *answer, Sketch *sketch)
{
    static const MultiplesKey KEY = {{"peak", "mean", "allocation"},
                                     "step",
                                     "creep",
                                     "built or measured differently",
                                     "builds, by their labels, from the oldest to the newest"};
    const GArray *trends = ((const Trends *)answer->details)->trends;
    const guint count = trends->len;
    multiples_begin(sketch, &KEY);
    for (guint turn = 0; turn < 4 * count; turn++) {
        const BenchmarkTrend *trend = &g_array_index(trends, BenchmarkTrend, turn % count);
        const bool allocation = turn / count % 2 == 1;
        const Movement *movement = allocation ? &trend->allocation : &trend->heap;
        const Topic topic = {answer, trend, movement,
                             PAGE_LABEL_CHARACTERS / (MIN(count, (guint)FEW_BENCHMARKS) + 1)};
        if ((count > FEW_BENCHMARKS && movement_is_steady(movement)) == (turn >= 2 * count)) {
            add_multiple(&topic, allocation ? MEASURE_ALLOCATION : MEASURE_PEAK,
                         allocation ? MEASURE_COUNT : MEASURE_ALLOCATION, sketch);
        }
    }
}

static void add_words(Table *table, void (*append)(GString *, const Topic *), const Topic *topic)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append(text, topic);
    table_cell(table, text->str);
}

static void history_tabulate(const Answer *answer, const BandColumns *columns G_GNUC_UNUSED,
                             GPtrArray *tables)
{
    static const char *const HEADINGS[] = {"benchmark", "labels",          "last peak",
                                           "last mean", "last allocation", "steps",
                                           "creep",     "allocation",      "settings"};
    Table *table = tables_add(tables);
    table_columns(table, "lrrrrllll", HEADINGS);
    const BenchmarkTrend *trend = NULL;
    for (size_t i = 0; (trend = trend_at(answer, i)) != NULL; i++) {
        const Notation notation = notation_of(answer, trend);
        const Topic heap = {answer, trend, &trend->heap, NAME_CHARACTERS};
        table_cell(table, trend->name);
        table_cell(table, show_count(trend->labels->len).text);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
            const double size = trend_label(trend, trend->labels->len - 1)->size[measure];
            table_cell(table, isnan(size) ? "" : show_value(&notation, size).text);
        }
        add_words(table, append_steps, &heap);
        add_words(table, append_creep, &heap);
        add_words(table, append_movement,
                  &(Topic){answer, trend, &trend->allocation, NAME_CHARACTERS});
        add_words(table, append_breaks, &heap);
    }
}

static void put_shift(const Answer *answer, const BenchmarkTrend *trend, const Shift *shift,
                      bool creep, JsonWriter *json)
{
    put_open(json, creep ? "creep" : NULL, '{');
    put_string(json, creep ? "to" : "label", label_at(answer, trend, shift->to));
    put_string(json, "from", label_at(answer, trend, shift->from));
    put_string(json, "measure", MEASURE_NAMES[shift->measure]);
    put_number(json, "change_percent", 100 * shift->change, 2);
    put_string(json, "band", band_label(&shift->band));
    put_string(json, "band_key", band_key(&shift->band));
    put_close(json, '}');
}

static void put_movement(const Answer *answer, const BenchmarkTrend *trend,
                         const Movement *movement, JsonWriter *json)
{
    put_open(json, "steps", '[');
    for (guint i = 0; i < movement->steps->len; i++) {
        put_shift(answer, trend, &g_array_index(movement->steps, Shift, i), false, json);
    }
    put_close(json, ']');
    if (movement->creep.change > 0) {
        put_shift(answer, trend, &movement->creep, true, json);
    } else {
        put_string(json, "creep", NULL);
    }
    put_count(json, "flips", movement->flips.count);
}

/* Writes one verdict for each label, which sums up its runs. */
static void put_verdicts_by_label(const BenchmarkTrend *trend, JsonWriter *json)
{
    put_open(json, "verdicts", '[');
    json->one_line = true;
    for (guint i = 0; i < trend->labels->len; i++) {
        const LabelRuns *runs = trend_label(trend, i);
        HistoryRun any = {0};
        for (const HistoryRun *run = runs->first; run < runs->first + runs->count; run++) {
            any.failed |= run->failed;
            any.undecided |= run->undecided;
            any.accepted |= run->accepted;
        }
        put_string(json, NULL,
                   any.accepted    ? "accepted"
                   : any.failed    ? "failed"
                   : any.undecided ? "undecided"
                                   : "not failed");
    }
    put_close(json, ']');
    json->one_line = false;
}

static void put_benchmark(const Answer *answer, const BenchmarkTrend *trend, JsonWriter *json)
{
    static const char *const LISTS[] = {"peaks", "means", "allocations", "repeats"};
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
    for (size_t list = 0; list < G_N_ELEMENTS(LISTS); list++) {
        put_open(json, LISTS[list], '[');
        json->one_line = true;
        for (guint i = 0; i < count; i++) {
            put_number(json, NULL,
                       list < MEASURE_COUNT ? floor(trend_label(trend, i)->size[list])
                                            : (double)trend_label(trend, i)->count,
                       0);
        }
        put_close(json, ']');
        json->one_line = false;
    }
    put_verdicts_by_label(trend, json);
    put_movement(answer, trend, &trend->heap, json);
    put_open(json, "allocation", '{');
    put_movement(answer, trend, &trend->allocation, json);
    put_close(json, '}');
    put_open(json, "changes", '[');
    for (guint i = 0; i < trend->breaks->len; i++) {
        put_open(json, NULL, '{');
        put_string(json, "label",
                   label_at(answer, trend, g_array_index(trend->breaks, Break, i).at));
        put_string(json, "setting", g_array_index(trend->breaks, Break, i).setting);
        put_close(json, '}');
    }
    put_close(json, ']');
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

static void csv_size(CsvWriter *csv, double size)
{
    if (isnan(size)) {
        csv_text(csv, NULL);
    } else {
        csv_count(csv, (uint64_t)size);
    }
}

static void history_rows(const Answer *answer, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"name", "label",   "peak",
                                           "mean", "repeats", "allocation"};
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    const BenchmarkTrend *trend = NULL;
    for (size_t i = 0; (trend = trend_at(answer, i)) != NULL; i++) {
        for (guint at = 0; at < trend->labels->len; at++) {
            csv_text(csv, trend->name);
            csv_text(csv, label_at(answer, trend, at));
            csv_size(csv, trend_label(trend, at)->size[MEASURE_PEAK]);
            csv_size(csv, trend_label(trend, at)->size[MEASURE_MEAN]);
            csv_count(csv, trend_label(trend, at)->count);
            csv_size(csv, trend_label(trend, at)->size[MEASURE_ALLOCATION]);
            csv_end_row(csv);
        }
    }
}

const ChartKind HISTORY_CHART = {
    .name = "history",
    .accepts = SCOPE_FILTER,
    .columns = &SIZE_COLUMNS,
    .basis = BASIS_HISTORY,
    .answer_history = history_answer,
    .sketch = history_sketch,
    .tabulate = history_tabulate,
    .put_fields = history_fields,
    .put_rows = history_rows,
};
