#include "run/inputs/result.h"

#include "run/inputs/names.h"

static void clear_drawing(void *drawing)
{
    figure_free(((Drawing *)drawing)->figure);
    sketch_free(((Drawing *)drawing)->sketch);
}

InputResult *result_new(const char *input, const char *base, const char *name)
{
    InputResult *result = g_new(InputResult, 1);
    *result = (InputResult){.input = input,
                            .message_name = names_for_message(input),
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
    g_bytes_unref(result->page_run);
    g_clear_pointer(&result->report, report_free);
    g_ptr_array_unref(result->sections);
    g_free(result->stem);
    baseline_clear(&result->baseline);
    overview_row_free(result->row);
    g_string_free(result->history_line, TRUE);
    g_free(result);
}

void drawings_list_figures(const GArray *drawings, GPtrArray *figures)
{
    for (guint i = 0; i < drawings->len; i++) {
        g_ptr_array_add(figures, g_array_index(drawings, Drawing, i).figure);
    }
}
