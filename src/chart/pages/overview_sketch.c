#include "chart/pages/overview_sketch.h"

#include "chart/pages/small_multiples.h"

#include <math.h>

static char *comment_on(const OverviewRow *row)
{
    GString *text = g_string_new(row->verdict == RUN_ERROR ? row->error : NULL);
    text_join(text, "", row->verdict == RUN_MISSING ? "only in the baseline" : NULL);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isnan(row->size[measure])) {
            continue;
        }
        text_join_printf(text, " · ", "%s %s", MEASURE_NAMES[measure],
                         show_value(&row->notation, row->size[measure]).text);
        if (!isnan(row->change[measure])) {
            g_string_append_printf(text, " (%s)", show_percent_change(row->change[measure]).text);
        }
    }
    const Verdict *gate = overview_row_gate(row);
    text_join(text, " · ", gate != NULL && !gate->brief_is_change ? gate->brief : NULL);
    return g_string_free(text, FALSE);
}

static void add_totals(Multiple *chart, const Figure *figure, GStringChunk *pool)
{
    const Sketch *run = figure->subject;
    double from = run->count > 0 ? run->times[0] : 0;
    double to = from;
    for (guint side = 0; side < MIN(figure->sketches->len, 2U); side++) {
        const Sketch *sketch = figure->sketches->pdata[side];
        for (size_t i = 0; i < sketch->count; i++) {
            points_add(chart->curves[side], sketch->times[i], (double)sketch->totals[i]);
            from = MIN(from, sketch->times[i]);
            to = MAX(to, sketch->times[i]);
        }
    }
    chart->notation = run->notation;
    chart->first = run->notation.along != ALONG_BYTES
                       ? text_keep(pool, show_moment(&run->notation, from).text)
                       : NULL;
    chart->last = text_keep(pool, show_moment(&run->notation, to).text);
}

Sketch *overview_sketch(const GPtrArray *rows, GHashTable *figures)
{
    static const MultiplesKey KEY = {{"heap of this run", "baseline"}, NULL, NULL, NULL, NULL};
    static const InkRole ROLES[RUN_VERDICT_COUNT] = {INK_ALERT,   INK_ALERT, INK_CAUTION,
                                                     INK_CAUTION, INK_TEXT,  INK_MUTED};
    g_autoptr(Answer) nothing = answer_new("");
    Sketch *sketch = sketch_new(nothing, &(Judgement){0}, 1, 0);
    sketch->caption = (Caption){.title = text_take(sketch->text, overview_title(rows)),
                                .headline = text_take(sketch->text, overview_tally(rows))};
    sketch->caption.description = sketch->caption.headline;
    multiples_begin(sketch, &KEY);
    for (guint i = 0; i < rows->len; i++) {
        const OverviewRow *row = rows->pdata[i];
        const Figure *figure = g_hash_table_lookup(figures, row);
        Multiple *chart = multiples_add(sketch, row->name);
        chart->tag = run_verdict_words(row->verdict);
        chart->role = ROLES[row->verdict];
        chart->comment = text_take(sketch->text, comment_on(row));
        if (figure != NULL) {
            add_totals(chart, figure, sketch->text);
        }
    }
    return sketch;
}
