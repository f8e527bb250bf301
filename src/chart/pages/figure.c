#include "chart/pages/figure.h"

#include "base/limits.h"
#include "chart/legend/direct_labels.h"
#include "chart/legend/figure_legend.h"
#include "chart/legend/legend_layout.h"
#include "chart/plot/plot.h"
#include "chart/scene/text_fit.h"

#include <math.h>

enum { MAX_DIRECT_LABELS = 60 };
static const double PAPER_PLOT_SHARE = 0.56;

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

/* Returns a note on what the picture omits: data beyond the axis limits, and thinned markers. */
static char *omissions(const Look *look, const Figure *figure)
{
    const Sketch *sketch = figure->subject;
    g_autofree char *cut = plot_cut_note(look, figure);
    GString *note = g_string_new(cut);
    if (sketch->marker_count > sketch->markers->len) {
        text_join_printf(note, " · ", "%s markers, not all drawn",
                         show_count(sketch->marker_count).text);
    }
    return g_string_free(note, FALSE);
}

static void name_panel(const Page *page, const Panel *panel, Box *room)
{
    const TextStyle bold = {page->text_size, FACE_BOLD, page->theme->text};
    const TextStyle plain = {page->text_size, FACE_REGULAR, page->theme->muted};
    Box line = box_cut_top(room, (page->compact ? 1.3 : 1.7) * bold.size);
    box_cut_left(&line, fit_draw(page->scene, line, panel->name, bold) + 6);
    if (!page->layout->look->plain) {
        fit_draw(page->scene, line, panel->detail, plain);
    }
}

/* Returns the number of columns that brings the panels nearest to a time series' best shape. */
static guint columns_for(guint count, Box room)
{
    guint best = 1;
    double least = (double)INFINITY;
    for (guint columns = 1; columns <= count; columns++) {
        const guint rows = (count + columns - 1) / columns;
        const double aspect = room.width / columns / fmax(room.height / rows - 40, 1);
        const double fault = fabs(log(aspect / 2.2)) + (double)(rows * columns - count) / count;
        if (fault < least) {
            best = columns;
        }
        least = fmin(least, fault);
    }
    return best;
}

/* Draws each panel's name, and returns an array of the boxes left for the plots. */
static Box *place_panels(const Page *page, const Figure *figure, Box body)
{
    const guint count = figure->panels->len;
    const guint columns = columns_for(count, body);
    const guint rows = (count + columns - 1) / columns;
    const Point gap = page->compact ? (Point){10, 3} : (Point){18, 14};
    const Point step = {(body.width + gap.x) / columns, (body.height + gap.y) / rows};
    Box *rooms = g_new0(Box, count);
    for (guint i = 0; i < count; i++) {
        const guint row = i / columns;
        rooms[i] = (Box){body.x + step.x * (i % columns), body.y + step.y * row, step.x - gap.x,
                         step.y - gap.y};
        if (figure_panel(figure, i)->name != NULL) {
            name_panel(page, figure_panel(figure, i), &rooms[i]);
        }
    }
    return rooms;
}

/* Draws the plots, and labels the bands on them unless `direct` is NULL. Returns the right margin
 * that the labels need, or infinity if they cannot fit. */
static double draw_plots(const Page *page, const Figure *figure, const Legend *direct,
                         double margin, Span span)
{
    Box body = page->body;
    plot_name_time_axis(page, figure, &body, span);
    plot_name_value_axis(page, figure, &body, span);
    g_autofree Box *rooms = place_panels(page, figure, body);
    double label_height = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        box_cut_right(&rooms[i], margin);
        label_height = fmax(
            label_height, plot_label_height(page, figure_panel(figure, i)->sketch, rooms[i], span));
    }
    double needed = 0;
    for (guint i = 0; i < figure->panels->len; i++) {
        const guint first_item = page->scene->items->len;
        const Frame frame =
            plot_draw(page, figure_panel(figure, i)->sketch, rooms[i], span, label_height);
        needed = fmax(needed,
                      direct != NULL ? direct_label(page, direct, &frame, first_item, margin) : 0);
    }
    return needed > (page->layout->look->for_paper ? 0.15 : 0.36) * (rooms[0].width + margin)
               ? (double)INFINITY
               : needed;
}

/* Draws the plots with direct labels, or returns false having drawn nothing. It retries with wider
 * margins, since a margin narrows the plot, and more labels may then need it. */
static bool draw_labelled(const Page *page, const Figure *figure, const Legend *legend)
{
    const guint before = page->scene->items->len;
    const Span span = plot_span(page->layout->look, figure);
    /* A small page makes room above the shapes before it gives up any width. */
    for (int more = 0; page->compact && legend->entries->len <= MAX_DIRECT_LABELS && more < 3;
         more++) {
        Span taller = span;
        taller.highest *= 1 + 0.2 * more;
        if (draw_plots(page, figure, legend, 0, taller) == 0) {
            return true;
        }
        g_array_set_size(page->scene->items, before);
    }
    for (double margin = 0; legend->entries->len <= MAX_DIRECT_LABELS && isfinite(margin);) {
        const double needed = draw_plots(page, figure, legend, margin, span);
        if (needed <= margin) {
            return true;
        }
        g_array_set_size(page->scene->items, before);
        margin = needed;
    }
    return false;
}

/* True if bands are labelled on the plot. A slide's panels are too small for that. */
static bool labels_directly(const Look *look, const Figure *figure)
{
    return look->legend == LEGEND_DIRECT && !(look->fixed_shape && figure->panels->len > 1);
}

static void add_tips(const Page *page, const Figure *figure)
{
    for (guint at = figure->sketches->len; at-- > 0;) {
        const Sketch *sketch = figure->sketches->pdata[at];
        for (guint i = 0; i < sketch->bands->len; i++) {
            const Series *band = series_at(sketch->bands, i);
            g_autofree char *name = text_abridge(band_title(&band->name), 200);
            g_autoptr(GString) tip = g_string_new(name);
            if (sketch->cells[i].at[0].text[0] != '\0') {
                text_join_printf(tip, " · ", "%s %s", sketch->headings[0],
                                 sketch->cells[i].at[0].text);
                text_join(tip, " in ",
                          figure->panels->len > 1 ? text_or(sketch->name, sketch->file) : NULL);
            }
            text_join(tip, " · ",
                      text_or(band->name.field[FIELD_LOCATION], band->name.field[FIELD_MODULE]));
            g_autofree char *printable = fit_printable(tip->str);
            scene_set_tip(page->scene, band_key(&band->name), printable);
        }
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
    const Look *look = layout->look;
    document_name(layout->document, text_or(look->title, figure->caption.title), &figure->caption);
    g_autofree char *note = drawing == NULL ? omissions(look, figure) : NULL;
    Page page = page_with_caption(layout, &figure->caption, note);
    g_autoptr(Legend) legend =
        drawing != NULL ? drawing->legend(&page, subject) : figure_legend(&page, figure);
    if (look->plain || look->legend == LEGEND_DIRECT) {
        legend_make_plain(legend);
    }
    add_tips(&page, figure);
    add_aside(&page, look->plain || figure->is_grid ? NULL : subject->aside);
    if (drawing != NULL) {
        /* The shapes carry their own names, but on a slide many are too small for that. */
        if (look->legend != LEGEND_DIRECT || legend->in_a_line || look->fixed_shape) {
            legend_place(&page, legend);
        }
        drawing->draw(&page, subject, page.body);
    } else if (!labels_directly(look, figure) || !draw_labelled(&page, figure, legend)) {
        legend_place(&page, legend);
        draw_plots(&page, figure, NULL, 0, plot_span(look, figure));
    }
    if (look->key_pages) {
        add_key_pages(layout, figure->caption.title, legend);
    }
}

/* Returns the share of the page's area that its plots take. */
static double plot_share(const Scene *scene)
{
    double area = 0;
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        area += item->kind == ITEM_CLIP ? item->box.width * item->box.height : 0;
    }
    return area / (scene->width * scene->height);
}

static double natural_height(const Look *look, const Figure *figure)
{
    const PanelDrawing *drawing = figure->subject->drawing;
    const double zoom = look->font_size > 0 ? look->font_size / 12.5 : 1;
    const guint count = figure->panels->len;
    if (look->fixed_shape) {
        return look->height;
    }
    const double own = drawing != NULL ? drawing->height(figure->subject, look) : 0;
    if (own > 0) {
        return fmax(zoom * own, 0.4 * look->width);
    }
    const double columns = fmax(1, fmin(floor(look->width / zoom / 280), ceil(sqrt(count) / 1.5)));
    return fmax(look->height, zoom * (60 + 150 * ceil(count / columns)));
}

/* The page's height adapts to the figure, unless the user chose a size or there are other pages. */
void figure_add(const Layout *layout, const Figure *figure)
{
    Look look = *layout->look;
    Layout sized = *layout;
    sized.look = &look;
    const bool free_height = !look.size_chosen && layout->alone && !look.key_pages;
    if (free_height) {
        look.height = fmin(natural_height(&look, figure), LIMIT_PAGE_SIDE / 2.0);
    }
    const double tallest = 1.7 * look.height;
    GPtrArray *scenes = layout->document->scenes;
    add_pages(&sized, figure);
    while (free_height && look.for_paper && figure->subject->drawing == NULL &&
           look.height < tallest && plot_share(scenes->pdata[scenes->len - 1]) < PAPER_PLOT_SHARE) {
        g_ptr_array_set_size(scenes, (gint)scenes->len - 1);
        look.height *= 1.04;
        add_pages(&sized, figure);
    }
}

Extent figure_extent(const Look *look, const Figure *figure)
{
    const Span span = figure->subject->count > 0 ? plot_span(look, figure) : (Span){0};
    return (Extent){span.to, span.highest};
}
