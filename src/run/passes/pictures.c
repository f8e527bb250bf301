#include "run/passes/pictures.h"

#include "chart/pages/figure.h"
#include "chart/pages/overview_sketch.h"
#include "chart/pages/report_pages.h"
#include "output/page/page_plots.h"
#include "run/files/hp2ps_aux.h"
#include "run/files/renderer.h"
#include "run/inputs/names.h"
#include "run/passes/html_content.h"
#include "run/workers.h"

typedef struct {
    const RunContext *run;
    const GPtrArray *results;
    const Palette *palette;
    Renderer *renderer;
} DrawingPass;

/* Adds the drawing at `index`; but a format with pages gets the whole report, if there is one. */
static void add_pages(const DrawingPass *pass, unsigned worker, const InputResult *result,
                      guint index, const OutputFormat *format, Document *document)
{
    Look look = pass->run->plan->pictures.look;
    look.key_pages &= format->many;
    const Layout layout = {document, &look, pass->palette,
                           renderer_measurer(pass->renderer, worker),
                           !format->many || (pass->results->len == 1 && result->report == NULL)};
    if (result->report != NULL && format->many) {
        g_autoptr(GPtrArray) figures = g_ptr_array_new();
        drawings_list_figures(result->drawings, figures);
        report_add(&layout, result->report, figures);
    } else {
        figure_add(&layout, result_drawing(result, index)->figure);
    }
}

/* Writes an HTML page, with a scene in the page's theme for each figure. */
static void draw_page(const DrawingPass *pass, unsigned worker, PageContent *page,
                      const GPtrArray *figures, const Target *target, const char *path,
                      GPtrArray *messages)
{
    g_autoptr(Document) document = document_new();
    Look look = pass->run->plan->pictures.look;
    look.theme = page->theme;
    look.for_paper = false;
    page_plots(page, pass->palette, &look);
    look.key_pages = false;
    look.title = NULL;
    for (guint i = 0; i < figures->len; i++) {
        figure_add(&(Layout){document, &look, pass->palette,
                             renderer_measurer(pass->renderer, worker), true},
                   figures->pdata[i]);
    }
    renderer_write(pass->renderer, worker, document, page, target->format, path, messages);
}

static void draw_input_page(const DrawingPass *pass, unsigned worker, const InputResult *result,
                            const Target *target)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    drawings_list_figures(result->page_drawings, figures);
    g_autofree char *path = names_for_output(&pass->run->plan->outputs, target, result->base, NULL);
    draw_page(pass, worker, result->page, figures, target, path, result->messages);
}

static void draw_target(const DrawingPass *pass, unsigned worker, const InputResult *result,
                        const Target *target)
{
    const Plan *plan = pass->run->plan;
    const bool file_each = plan->charts.all_kinds && !target->format->many;
    for (guint i = 0; i < (file_each ? result->drawings->len : 1); i++) {
        g_autoptr(Document) document = document_new();
        add_pages(pass, worker, result, i, target->format, document);
        g_autofree char *path =
            names_for_output(&plan->outputs, target, result->base,
                             file_each ? result_drawing(result, i)->kind->name : NULL);
        renderer_write(pass->renderer, worker, document, NULL, target->format, path,
                       result->messages);
    }
}

static bool draws_to(const RunContext *run, const Target *target)
{
    return format_is_picture(target->format) && run_writes(run, target);
}

static void draw_input(void *context, size_t task, unsigned worker)
{
    const DrawingPass *pass = context;
    const Plan *plan = pass->run->plan;
    InputResult *result = pass->results->pdata[task];
    for (guint i = 0; i < plan->outputs.targets->len; i++) {
        const Target *target = target_at(plan->outputs.targets, i);
        const bool has_content =
            target->format->explores ? result->page != NULL : result->drawings->len > 0;
        if (has_content && draws_to(pass->run, target) && !plan->pictures.grid &&
            !target_gathers(plan, target)) {
            (target->format->explores ? draw_input_page : draw_target)(pass, worker, result,
                                                                       target);
        }
    }
    if (plan->outputs.write_aux && result->drawings->len > 0 && !g_str_equal(result->input, "-") &&
        !messages_hold_failure(result->messages)) {
        hp2ps_write_aux(pass->run, result, pass->palette);
    }
}

/* Each input's first page is bookmarked with its name. */
static void draw_gathered(const DrawingPass *pass, const Target *target, GPtrArray *messages)
{
    g_autoptr(Document) document = document_new();
    for (guint i = 0; i < pass->results->len; i++) {
        const InputResult *result = pass->results->pdata[i];
        const guint first_page = document->scenes->len;
        if (result->drawings->len == 0) {
            continue;
        }
        add_pages(pass, 0, result, 0, target->format, document);
        Scene *first = document->scenes->pdata[first_page];
        if (pass->results->len > 1) {
            g_free(first->bookmark);
            first->bookmark = text_printable(result->input);
        }
    }
    if (document->scenes->len > 0) {
        renderer_write(pass->renderer, 0, document, NULL, target->format, target->path, messages);
    }
}

static void draw_alone(const DrawingPass *pass, const Figure *figure, const OutputFormat *format,
                       const char *path, GPtrArray *messages)
{
    g_autoptr(Document) document = document_new();
    Look look = pass->run->plan->pictures.look;
    look.key_pages &= format->many;
    figure_add(
        &(Layout){document, &look, pass->palette, renderer_measurer(pass->renderer, 0), true},
        figure);
    renderer_write(pass->renderer, 0, document, NULL, format, path, messages);
}

static void draw_overview(const DrawingPass *pass, const GPtrArray *rows, const Target *target,
                          GPtrArray *messages)
{
    g_autoptr(GHashTable) figures = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pass->results->len; i++) {
        const InputResult *result = pass->results->pdata[i];
        if (result->drawings->len > 0 && result_drawing(result, 0)->kind->is_gated) {
            g_hash_table_insert(figures, result->row, result_drawing(result, 0)->figure);
        }
    }
    g_autoptr(Sketch) sketch = overview_sketch(rows, figures);
    g_autoptr(Figure) figure = figure_new(sketch, NULL);
    if (!target->format->explores) {
        draw_alone(pass, figure, target->format, target->path, messages);
        return;
    }
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    g_ptr_array_add(listed, figure);
    g_autoptr(PageContent) page = html_content_of_overview(pass->run, rows, pass->results);
    draw_page(pass, 0, page, listed, target, target->path, messages);
}

void draw_pictures(const RunContext *run, const GPtrArray *results, const GPtrArray *rows,
                   const Figure *grid, const Palette *palette, GPtrArray *messages)
{
    const Plan *plan = run->plan;
    g_autoptr(Renderer) renderer = renderer_new(run, messages);
    if (renderer == NULL) {
        return;
    }
    DrawingPass pass = {run, results, palette, renderer};
    pool_run(&(WorkerPool){.observer = run->observer,
                           .verb = "drawing",
                           .results = results,
                           .threads = plan->jobs,
                           .context = &pass,
                           .work = draw_input});
    for (guint i = 0; i < plan->outputs.targets->len; i++) {
        const Target *target = target_at(plan->outputs.targets, i);
        if (draws_to(run, target) && grid != NULL) {
            g_autofree char *path = names_for_output(
                &plan->outputs, target, plan->pictures.totals ? "totals" : "grid", NULL);
            draw_alone(&pass, grid, target->format, path, messages);
        } else if (draws_to(run, target) && !plan->pictures.grid && target_gathers(plan, target)) {
            draw_gathered(&pass, target, messages);
        }
    }
    for (guint i = 0; i < plan->outputs.overviews->len; i++) {
        const Target *target = target_at(plan->outputs.overviews, i);
        if (draws_to(run, target)) {
            draw_overview(&pass, rows, target, messages);
        }
    }
}
