#include "chart/figure.h"

#include "chart/figure_legend.h"
#include "chart/fit.h"
#include "chart/plot.h"

#include <math.h>

static void add_aside(Page *page, const char *text)
{
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->text};
    g_autoptr(GPtrArray) lines =
        fit_lines(page->scene, text, style, page->body.width, page->compact ? 1 : 3);
    for (guint i = lines->len; i-- > 0;) {
        const Box line = box_cut_bottom(&page->body, 1.4 * style.size);
        scene_text(page->scene, line.x, line.y, lines->pdata[i], style);
    }
    box_cut_bottom(&page->body, lines->len > 0 && !page->compact ? 6 : 0);
}

/* What the picture leaves out of the answer. */
static char *omissions(const Look *look, const Figure *figure)
{
    const Sketch *sketch = figure->subject;
    g_autofree char *cut = plot_cut_note(look, figure);
    GString *note = g_string_new(cut);
    if (sketch->marker_count > sketch->markers->len && figure->panels->len == 1) {
        text_join_printf(note, " · ", "%s markers, thinned", show_count(sketch->marker_count).text);
    }
    return g_string_free(note, FALSE);
}

static void name_panel(const Page *page, const Panel *panel, Box *room)
{
    const TextStyle bold = {page->text_size, FACE_BOLD, page->theme->text};
    const TextStyle plain = {page->text_size, FACE_REGULAR, page->theme->muted};
    Box line = box_cut_top(room, (page->compact ? 1.3 : 1.7) * bold.size);
    box_cut_left(&line, fit_draw(page->scene, line, panel->name, bold) + 6);
    fit_draw(page->scene, line, panel->detail, plain);
}

/* Side by side, heights can be compared along the grid lines. Returns the room for each panel,
 * less its name. */
static Box *place_panels(const Page *page, const Figure *figure)
{
    const guint count = figure->panels->len;
    const double gap = page->compact ? 10 : 18;
    Box rest = page->body;
    const bool beside = rest.width >= 0.9 * rest.height;
    const double share = ((beside ? rest.width : rest.height) - gap * (count - 1)) / count;
    Box (*const cut)(Box *, double) = beside ? box_cut_left : box_cut_top;
    Box *rooms = g_new(Box, count);
    for (guint i = 0; i < count; i++) {
        rooms[i] = cut(&rest, share);
        cut(&rest, gap);
        if (figure_panel(figure, i)->name != NULL) {
            name_panel(page, figure_panel(figure, i), &rooms[i]);
        }
    }
    return rooms;
}

static void draw_plots(Page *page, const Figure *figure)
{
    const Span span = plot_span(page->layout->look, figure);
    plot_name_time_axis(page, figure, &page->body, span);
    g_autofree Box *rooms = place_panels(page, figure);
    double label_height = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        label_height = fmax(
            label_height, plot_label_height(page, figure_panel(figure, i)->sketch, rooms[i], span));
    }
    for (guint i = 0; i < figure->panels->len; i++) {
        plot_draw(page, figure_panel(figure, i)->sketch, rooms[i], span, label_height);
    }
}

static void add_key_pages(const Layout *layout, const char *title, const Legend *legend)
{
    for (size_t next = 0; next < legend->entries->len;) {
        Page page = page_new(layout, next == 0 ? "Key" : NULL);
        page_heading(&page, layout->look->title != NULL ? layout->look->title : title, "Key");
        next = legend_fill_page(&page, legend, next);
    }
}

static void add_pages(const Layout *layout, const Figure *figure)
{
    const Sketch *subject = figure->subject;
    const PanelDrawing *drawing = subject->drawing;
    document_name(layout->document, text_or(layout->look->title, subject->caption.title),
                  &subject->caption);
    g_autofree char *note = drawing == NULL ? omissions(layout->look, figure) : NULL;
    Page page = page_with_caption(layout, &subject->caption, note);
    g_autoptr(Legend) legend =
        drawing != NULL ? drawing->legend(&page, subject) : figure_legend(&page, figure);
    add_aside(&page, subject->aside);
    legend_place(&page, legend);
    if (drawing != NULL) {
        drawing->draw(&page, subject, page.body);
    } else {
        draw_plots(&page, figure);
    }
    if (layout->look->key_pages) {
        add_key_pages(layout, subject->caption.title, legend);
    }
}

/* The pages of one document are all of one size. */
void figure_add(const Layout *layout, const Figure *figure)
{
    const PanelDrawing *drawing = figure->subject->drawing;
    Look look = *layout->look;
    if (drawing != NULL && drawing->height != NULL && !look.size_chosen && layout->alone) {
        look.height = drawing->height(figure->subject);
    }
    Layout sized = *layout;
    sized.look = &look;
    add_pages(&sized, figure);
}

Extent figure_extent(const Look *look, const Figure *figure)
{
    const Span span = figure->subject->count > 0 ? plot_span(look, figure) : (Span){0};
    return (Extent){span.to, span.highest};
}
