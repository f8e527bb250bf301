#include "analysis/compare.h"
#include "chart/fit.h"
#include "chart/layouts.h"
#include "chart/legend.h"
#include "chart/plot.h"

#include <math.h>

static void describe_change(LegendEntry *entry, const Change *change)
{
    entry->cells[0] = show_bytes_change(change_in_mean(change));
    entry->cells[1] = show_bytes_change(change_in_peak(change));
    if (change->kind != CHANGE_KEPT) {
        entry->tags[1] = entry->tags[2] = (Shown){""};
        g_strlcpy(entry->tags[0].text, change_kind_name(change->kind), sizeof(Shown));
    }
}

/* An entry for each drawn band of the family; the first carries the figures. */
static void add_family(Legend *legend, const Page *page, const View *view, const Change *change,
                       GHashTable *listed)
{
    const guint first = legend->entries->len;
    for (const View *side = view; side != NULL; side = side->baseline) {
        for (guint i = 0; i < side->bands->len; i++) {
            const Series *band = series_at(side->bands, i);
            if (g_str_equal(band->name.field[FIELD_FAMILY], change->name.field[FIELD_FAMILY]) &&
                g_hash_table_add(listed, (void *)band_key(&band->name))) {
                LegendEntry *entry =
                    legend_add(legend, &band->name, page_paint(page, side, &band->name));
                legend_tag_growth(entry, side == view ? band->growth : (Growth){0});
                entry->cells[0] = entry->cells[1] = (Shown){"(above)"};
            }
        }
    }
    if (legend->entries->len == first && fabs(change_in_mean(change)) >= 0.005 * view->mean) {
        legend_add(legend, &change->name, (Paint){page->theme->remainder, PATTERN_NONE});
    }
    if (legend->entries->len > first) {
        describe_change(&g_array_index(legend->entries, LegendEntry, first), change);
    }
}

static Legend *legend_of_changes(const Page *page, const View *view)
{
    static const char *const HEADINGS[] = {"Δ mean", "Δ peak"};
    Legend *legend = legend_new(HEADINGS, G_N_ELEMENTS(HEADINGS));
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < view->changes->len; i++) {
        add_family(legend, page, view, &g_array_index(view->changes, Change, i), listed);
    }
    bool folded = false;
    for (const View *side = view; side != NULL; side = side->baseline) {
        folded |= series_is_remainder(series_at(side->bands, side->bands->len - 1));
    }
    if (folded) {
        const Band others = view_plain_name(REMAINDER_KEY, "others", NULL);
        legend_add(legend, &others, page_paint(page, view, &others));
    }
    return legend;
}

/* The file's name, with its folder if the other file has the same name. */
static char *name_beside(const char *file, const char *other)
{
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *other_name = g_path_get_basename(other);
    g_autofree char *directory = g_path_get_dirname(file);
    g_autofree char *folder = g_path_get_basename(directory);
    return g_str_equal(name, other_name) ? g_build_filename(folder, name, NULL)
                                         : g_steal_pointer(&name);
}

static void name_panel(const Page *page, Box *panel, const char *role, const View *side,
                       const View *other)
{
    const TextStyle bold = {page->text_size, FACE_BOLD, page->theme->ink};
    const TextStyle plain = {page->text_size, FACE_REGULAR, page->theme->muted};
    g_autofree char *name = name_beside(side->file, other->file);
    Box line = box_cut_top(panel, (page->compact ? 1.3 : 1.7) * bold.size);
    box_cut_left(&line, fit_draw(page->scene, line, role, bold) + 6);
    fit_draw(page->scene, line, name, plain);
}

void layout_comparison(const Studio *studio, const View *view)
{
    g_autofree char *note = plot_cut_note(studio->look, view);
    Page page = page_for_view(studio, view, note);
    g_autoptr(Legend) legend = legend_of_changes(&page, view);
    legend_place(&page, legend);
    const Span span = plot_span(studio->look, view);
    plot_name_time_axis(&page, view, &page.body, span);

    /* Side by side, heights can be compared along the grid lines. */
    const double gap = page.compact ? 10 : 18;
    Box after = page.body;
    const bool beside = after.width >= 0.9 * after.height;
    Box before = beside ? box_cut_left(&after, (after.width - gap) / 2)
                        : box_cut_top(&after, (after.height - gap) / 2);
    (beside ? box_cut_left : box_cut_top)(&after, gap);
    name_panel(&page, &before, "Baseline", view->baseline, view);
    name_panel(&page, &after, "This run", view, view->baseline);
    const double label_height = fmax(plot_label_height(&page, view->baseline, before, span),
                                     plot_label_height(&page, view, after, span));
    plot_draw(&page, view->baseline, before, span, label_height);
    plot_draw(&page, view, after, span, label_height);
}
