#include "chart/legend/figure_legend.h"

#include "chart/plot/shapes.h"
#include "profile/names/ghc_names.h"

#include <math.h>

static void describe_change(LegendEntry *entry, const Sketch *sketch, const Change *change)
{
    entry->cells.at[0] = show_value_change(&sketch->notation, change_in(change, MEASURE_MEAN));
    entry->cells.at[1] = show_value_change(&sketch->notation, change_in(change, MEASURE_PEAK));
    if (change->kind != CHANGE_KEPT) {
        entry->tags[1] = entry->tags[2] = (Shown){""};
        g_strlcpy(entry->tags[0].text, change_kind_name(change->kind), sizeof(Shown));
    }
}

/* Adds an entry for each drawn band of the change's family. A family of several has its figures in
 * an entry of its own, before them, as has a large change with no drawn band. Returns whether any
 * entry was added. */
static bool add_family(Legend *legend, const Page *page, const Figure *figure, const Change *change,
                       GHashTable *listed)
{
    const guint first = legend->entries->len;
    const bool large = fabs(change_in(change, MEASURE_MEAN)) >= 0.005 * figure->subject->mean;
    if (change->members > 1) {
        legend_add(legend, &change->name, (Paint){page->theme->background, PATTERN_NONE});
    }
    for (guint at = 0; at < figure->sketches->len; at++) {
        const Sketch *side = figure->sketches->pdata[at];
        for (guint i = 0; i < side->bands->len; i++) {
            const Series *band = series_at(side->bands, i);
            g_autofree char *family = ghc_portable_key(band->name.field[FIELD_FAMILY]);
            if (g_str_equal(family, change->family) &&
                g_hash_table_add(listed, ghc_portable_key(band_key(&band->name)))) {
                LegendEntry *entry =
                    legend_add(legend, &band->name, page_paint(page, side, &band->name));
                legend_tag_growth(entry, &side->notation,
                                  side == figure->subject ? sketch_growth(side, band)
                                                          : (Growth){0});
                entry->cells.at[0] = entry->cells.at[1] = (Shown){"(above)"};
            }
        }
    }
    if (legend->entries->len == first + (change->members > 1)) {
        g_array_set_size(legend->entries, first);
        if (large) {
            legend_add(legend, &change->name, (Paint){page->theme->remainder, PATTERN_NONE});
        }
    }
    if (legend->entries->len > first) {
        describe_change(&g_array_index(legend->entries, LegendEntry, first), figure->subject,
                        change);
    }
    return legend->entries->len > first;
}

static Legend *legend_of_changes(const Page *page, const Figure *figure)
{
    static const char *const HEADINGS[] = {"Δ mean", "Δ peak"};
    Legend *legend = legend_new(HEADINGS, G_N_ELEMENTS(HEADINGS));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    double rest = figure->subject->mean_change;
    for (guint i = 0; i < figure->subject->changes->len; i++) {
        const Change *change = &g_array_index(figure->subject->changes, Change, i);
        rest -=
            add_family(legend, page, figure, change, listed) ? change_in(change, MEASURE_MEAN) : 0;
    }
    bool folded = false;
    for (guint at = 0; at < figure->sketches->len; at++) {
        const Sketch *side = figure->sketches->pdata[at];
        folded |= band_is_remainder(&series_at(side->bands, side->bands->len - 1)->name);
    }
    if (folded) {
        const Band others = band_named(REMAINDER_KEY, "others", NULL);
        legend_add(legend, &others, page_paint(page, figure->subject, &others))->cells.at[0] =
            show_value_change(&figure->subject->notation, rest);
    }
    return legend;
}

static void add_band_entries(Legend *legend, const Page *page, const Sketch *sketch)
{
    for (guint i = 0; i < sketch->bands->len; i++) {
        const Series *band = series_at(sketch->bands, i);
        LegendEntry *entry = legend_add(legend, &band->name, page_paint(page, sketch, &band->name));
        if (shapes_style(page->layout->look, sketch) == STYLE_LINES) {
            entry->stroke = shapes_band_stroke(page, sketch, i);
        }
        legend_tag_growth(entry, &sketch->notation, sketch_growth(sketch, band));
        entry->cells = sketch->cells[i];
    }
}

static void add_overlay_entries(Legend *legend, const Page *page, const Sketch *sketch)
{
    for (guint i = 0; i < sketch->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(sketch->overlays, Overlay, i);
        const Band name = band_named(overlay->key, overlay->label, overlay->detail);
        LegendEntry *entry = legend_add(legend, &name, (Paint){0});
        entry->stroke = shapes_overlay_stroke(page, overlay);
        entry->cells.at[0] = show_value(&sketch->notation, (double)overlay->peak);
    }
}

/* Lists entries in the picture's order from the top: overlays first, or last if
 * `sketch->nested`. */
static Legend *legend_of_bands(const Page *page, const Sketch *sketch)
{
    Legend *legend = legend_new(sketch->headings, sketch->cell_count);
    legend->below = sketch->wide_legend;
    if (sketch->nested) {
        add_band_entries(legend, page, sketch);
        add_overlay_entries(legend, page, sketch);
    } else {
        add_overlay_entries(legend, page, sketch);
        add_band_entries(legend, page, sketch);
    }
    return legend;
}

/* Lists each band once, without figures, since those differ from panel to panel. */
static Legend *legend_of_grid(const Page *page, const Figure *figure)
{
    Legend *legend = legend_new(NULL, 0);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_overlay_entries(legend, page, figure->subject);
    for (int remainder = 0; remainder < 2; remainder++) {
        for (guint at = 0; at < figure->sketches->len; at++) {
            const Sketch *sketch = figure->sketches->pdata[at];
            for (guint i = 0; i < sketch->bands->len; i++) {
                Band name = series_at(sketch->bands, i)->name;
                if (band_is_remainder(&name) != remainder ||
                    !g_hash_table_add(listed, ghc_portable_key(band_key(&name)))) {
                    continue;
                }
                name.field[FIELD_LABEL] =
                    remainder && !band_is_renamed(&name) ? "others" : band_label(&name);
                LegendEntry *entry = legend_add(legend, &name, page_paint(page, sketch, &name));
                if (shapes_style(page->layout->look, sketch) == STYLE_LINES) {
                    entry->stroke = shapes_band_stroke(page, sketch, i);
                }
            }
        }
    }
    return legend;
}

Legend *figure_legend(const Page *page, const Figure *figure)
{
    const Look *look = page->layout->look;
    const bool plain = look->plain || look->legend == LEGEND_DIRECT;
    if (figure->is_grid || (plain && figure->panels->len > 1)) {
        return legend_of_grid(page, figure);
    }
    Legend *legend = figure->subject->changes != NULL && !plain
                         ? legend_of_changes(page, figure)
                         : legend_of_bands(page, figure->subject);
    if (look->plain) {
        legend->cell_count = 0;
    }
    return legend;
}
