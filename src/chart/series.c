#include "chart/fit.h"
#include "chart/layouts.h"
#include "chart/legend.h"
#include "chart/plot.h"
#include "chart/shapes.h"

enum { LISTED_CAPABILITIES = 16 };

static void add_band_entries(Legend *legend, const Page *page, const View *view)
{
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        LegendEntry *entry = legend_add(legend, &band->name, page_paint(page, view, &band->name));
        if (shapes_style(page->studio->look, view) == STYLE_LINES) {
            entry->stroke = shapes_band_stroke(page, view, i);
        }
        legend_tag_growth(entry, band->growth);
        for (size_t cell = 0; cell < legend->cell_count; cell++) {
            entry->cells[cell] = caption_cell(view, band, cell);
        }
    }
}

static void add_overlay_entries(Legend *legend, const Page *page, const View *view,
                                const char *detail)
{
    for (guint i = 0; i < view->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(view->overlays, Overlay, i);
        const Band name = view_plain_name(overlay->key, overlay->label, detail);
        LegendEntry *entry = legend_add(legend, &name, (Paint){0, PATTERN_NONE});
        entry->stroke = shapes_overlay_stroke(page, overlay);
        entry->cells[0] = show_bytes((double)overlay->peak);
    }
}

/* In the order of the picture, from the top. */
static Legend *legend_for(const Page *page, const View *view)
{
    const char *const *headings = caption_columns(view);
    const bool all_cells = view->kind == CHART_TICKY || view->kind == CHART_SPARKS;
    Legend *legend = legend_new(headings, all_cells ? g_strv_length((char **)headings) : 1);
    if (view->kind == CHART_MEMORY) {
        add_band_entries(legend, page, view);
        add_overlay_entries(legend, page, view, "what the heap chart shows");
    } else {
        add_overlay_entries(legend, page, view, NULL);
        add_band_entries(legend, page, view);
    }
    return legend;
}

static void add_capabilities(Page *page, const View *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(view->spark_tallies->len, (guint)LISTED_CAPABILITIES); i++) {
        const SparkTally *tally = &g_array_index(view->spark_tallies, SparkTally, i);
        g_autofree char *sparks = caption_spark_tally(view, tally);
        text_join_printf(text, " · ", "%s %u: %s", i == 0 ? "Capability" : "capability",
                         tally->capability, sparks);
    }
    if (view->spark_tallies->len > LISTED_CAPABILITIES) {
        text_join(text, " · ", "…");
    }
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->ink};
    g_autoptr(GPtrArray) lines =
        fit_lines(page->scene, text->str, style, page->body.width, page->compact ? 1 : 3);
    for (guint i = lines->len; i-- > 0;) {
        const Box line = box_cut_bottom(&page->body, 1.4 * style.size);
        scene_text(page->scene, line.x, line.y, lines->pdata[i], style);
    }
    box_cut_bottom(&page->body, lines->len > 0 && !page->compact ? 6 : 0);
}

static char *note_for(const Look *look, const View *view)
{
    g_autofree char *cut = plot_cut_note(look, view);
    GString *note = g_string_new(cut);
    if (view->marker_count > view->markers->len) {
        text_join_printf(note, " · ", "%s markers, thinned", show_count(view->marker_count).text);
    }
    return g_string_free(note, FALSE);
}

static void add_key_pages(const Studio *studio, const View *view, const Legend *legend)
{
    g_autofree char *title = caption_title(view);
    for (size_t next = 0; next < legend->entries->len;) {
        Page page = page_new(studio, next == 0 ? "Key" : NULL);
        page_heading(&page, studio->look->title != NULL ? studio->look->title : title, "Key");
        next = legend_fill_page(&page, legend, next);
    }
}

void layout_series(const Studio *studio, const View *view)
{
    g_autofree char *note = note_for(studio->look, view);
    Page page = page_for_view(studio, view, note);
    g_autoptr(Legend) legend = legend_for(&page, view);
    add_capabilities(&page, view);
    legend_place(&page, legend);
    const Span span = plot_span(studio->look, view);
    plot_name_time_axis(&page, view, &page.body, span);
    plot_draw(&page, view, page.body, span, plot_label_height(&page, view, page.body, span));
    if (studio->look->key_pages) {
        add_key_pages(studio, view, legend);
    }
}
