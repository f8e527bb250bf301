#include "run/passes/shared_scales.h"

#include "base/files.h"
#include "chart/model/shared_bands.h"
#include "chart/model/totals.h"
#include "chart/pages/figure.h"
#include "input/source.h"
#include "run/files/hp2ps_aux.h"
#include "run/messages.h"

#include <math.h>

static Palette *load_palette(const PicturePlan *pictures, GError **error)
{
    const char *path = pictures->colours_file;
    g_autoptr(Palette) palette = palette_new();
    if (path == NULL) {
        return g_steal_pointer(&palette);
    }
    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_EXISTS) ? source_read_file(path, error) : g_string_new(NULL);
    return text != NULL && palette_load(palette, bytes_in(text), error) ? g_steal_pointer(&palette)
                                                                        : NULL;
}

Figure *share_figure(const Plan *plan, const GPtrArray *results)
{
    Figure *grid = NULL;
    for (guint i = 0; plan->pictures.grid && i < results->len; i++) {
        const InputResult *result = results->pdata[i];
        if (result->drawings->len > 0 && result_drawing(result, 0)->kind == plan->charts.kind) {
            grid = figure_add_to_grid(grid, result_drawing(result, 0)->sketch, result->row->name);
        }
    }
    if (grid != NULL && plan->pictures.totals) {
        g_autoptr(Figure) panels = grid;
        return totals_figure(panels);
    }
    const Query *query = &plan->charts.query;
    if (grid != NULL && (plan->charts.kind->accepts & SCOPE_RANKING) != 0 &&
        query->sort == SORT_DEFAULT && !grid->subject->sequential) {
        sketches_share_bands(grid->sketches, plan_band_room(plan), query->trace_percent / 100);
    }
    return grid;
}

Palette *share_colours(const PicturePlan *pictures, const GPtrArray *results, const Figure *grid,
                       GPtrArray *messages)
{
    const char *path = pictures->colours_file;
    G_GNUC_UNUSED g_auto(FileLock) lock = path != NULL ? files_lock(path) : -1;
    GError *error = NULL;
    Palette *palette = load_palette(pictures, &error);
    if (palette == NULL) {
        messages_take_error(messages, path, &error);
        return NULL;
    }
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    for (guint i = 0; i < results->len; i++) {
        drawings_list_figures(((const InputResult *)results->pdata[i])->drawings, figures);
    }
    for (guint i = 0; i < results->len; i++) { /* pages go last, so they change no other colours */
        const InputResult *result = results->pdata[i];
        drawings_list_figures(result->page_drawings, figures);
        drawings_list_figures(result->page_series, figures);
    }
    if (grid != NULL) {
        g_ptr_array_set_size(figures, 0);
        g_ptr_array_add(figures, (void *)grid);
    }
    palette_assign(palette, figures);
    palette_apply_rules(palette, pictures->colour_rules, figures);
    for (guint i = 0; i < results->len; i++) {
        hp2ps_apply_shades(results->pdata[i], palette);
    }
    g_autoptr(GString) text = palette_updated_text(palette);
    if (text != NULL && !files_write(path, text, false, &error)) {
        messages_take_error(messages, path, &error);
    }
    return palette;
}

bool check_colours(const PicturePlan *pictures, GPtrArray *messages)
{
    GError *error = NULL;
    const bool rereadable = pictures->colours_file != NULL &&
                            g_file_test(pictures->colours_file, G_FILE_TEST_IS_REGULAR);
    g_autoptr(Palette) palette = rereadable ? load_palette(pictures, &error) : NULL;
    return !rereadable || palette != NULL ||
           messages_take_error(messages, pictures->colours_file, &error);
}

static Extent farther(Extent one, Extent other)
{
    return (Extent){fmax(one.x, other.x), fmax(one.y, other.y)};
}

static void share_within_kind(const PicturePlan *pictures, const GPtrArray *results,
                              const ChartKind *kind)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    Extent shared = {0, 0};
    for (guint i = 0; i < results->len; i++) {
        const InputResult *result = results->pdata[i];
        for (guint at = 0; at < result->drawings->len; at++) {
            const Drawing *drawing = result_drawing(result, at);
            if (drawing->kind == kind) {
                g_ptr_array_add(figures, drawing->figure);
                shared = farther(shared, figure_extent(&pictures->look, drawing->figure));
            }
        }
    }
    for (guint i = 0; i < figures->len; i++) {
        ((Figure *)figures->pdata[i])->least =
            (Extent){pictures->shared_axes & SHARE_TIME ? shared.x : 0,
                     pictures->shared_axes & SHARE_MEMORY ? shared.y : 0};
    }
}

void share_axes(const PicturePlan *pictures, const GPtrArray *results)
{
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        share_within_kind(pictures, results, *kind);
    }
    for (guint i = 0; i < results->len; i++) {
        const InputResult *result = results->pdata[i];
        for (guint at = 0; result->aux != NULL && at < result->drawings->len; at++) {
            Figure *figure = result_drawing(result, at)->figure;
            figure->least = farther(
                figure->least, (Extent){result->aux->x_range, at == 0 ? result->aux->y_range : 0});
        }
    }
}
