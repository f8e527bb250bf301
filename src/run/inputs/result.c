#include "run/inputs/result.h"

#include "run/inputs/names.h"

Drawing drawing_of(Chart chart, const Look *look, const Sketch *before)
{
    const Comparison *comparison = chart.judgement.comparison;
    before = comparison != NULL ? before : NULL;
    Sketch *sketch = chart_sketch(chart, look, before != NULL ? 2 : 1);
    if (comparison != NULL && !comparison->of_runtime) {
        sketch_keep_changes(sketch, comparison, before);
    }
    return (Drawing){chart.kind, sketch, figure_new(sketch, before)};
}

void drawings_add(GArray *drawings, Chart chart, const Look *look, const Sketch *before)
{
    if (chart.kind->steps == NULL) {
        const Drawing drawing = drawing_of(chart, look, before);
        g_array_append_val(drawings, drawing);
        return;
    }
    g_autoptr(GArray) steps = chart.kind->steps(chart.answer);
    for (guint i = 0; i < steps->len; i++) {
        const ArgumentStep *step = &g_array_index(steps, ArgumentStep, i);
        Sketch *sketch = chart_sketch(step->chart, look, 1);
        GStringChunk *pool = sketch->text;
        Caption *caption = &sketch->caption;
        caption->title = text_keep_printf(pool, "%s (%s)", caption->title, step->question);
        caption->headline = text_keep(pool, step->evidence);
        caption->verdict = i == 0 ? text_keep(pool, chart.answer->headline) : NULL;
        const Drawing drawing = {step->chart.kind, sketch, figure_new(sketch, NULL)};
        g_array_append_val(drawings, drawing);
    }
}

static void clear_drawing(void *drawing)
{
    figure_free(((Drawing *)drawing)->figure);
    sketch_free(((Drawing *)drawing)->sketch);
}

InputResult *result_new(const char *input, const char *base, const char *name)
{
    InputResult *result = g_new(InputResult, 1);
    *result = (InputResult){.input = input,
                            .base = g_strdup(base),
                            .messages = messages_new(),
                            .drawings = g_array_new(FALSE, FALSE, sizeof(Drawing)),
                            .sections = g_ptr_array_new_with_free_func(g_free)};
    result->name = text_or(name, result->base);
    result->stem = names_stem(input);
    result->row = overview_row_new(result->name, input, RUN_ERROR);
    result->history_line = g_string_new(NULL);
    result->page_drawings = g_array_new(FALSE, FALSE, sizeof(Drawing));
    result->page_series = g_array_new(FALSE, FALSE, sizeof(Drawing));
    g_array_set_clear_func(result->page_series, clear_drawing);
    g_array_set_clear_func(result->drawings, clear_drawing);
    g_array_set_clear_func(result->page_drawings, clear_drawing);
    return result;
}

void result_free(InputResult *result)
{
    g_free(result->base);
    g_ptr_array_unref(result->messages);
    g_clear_pointer(&result->aux, aux_file_free);
    g_array_unref(result->drawings);
    g_array_unref(result->page_drawings);
    g_array_unref(result->page_series);
    g_clear_pointer(&result->page, page_content_free);
    g_clear_pointer(&result->report, report_free);
    g_ptr_array_unref(result->sections);
    g_free(result->stem);
    baseline_clear(&result->baseline);
    overview_row_free(result->row);
    g_string_free(result->history_line, TRUE);
    g_free(result);
}

const char *result_name(const InputResult *result)
{
    return g_str_equal(result->input, "-") ? "standard input" : result->input;
}

void drawings_list_figures(const GArray *drawings, GPtrArray *figures)
{
    for (guint i = 0; i < drawings->len; i++) {
        g_ptr_array_add(figures, g_array_index(drawings, Drawing, i).figure);
    }
}
