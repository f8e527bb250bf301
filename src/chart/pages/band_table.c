#include "chart/pages/band_table.h"

#include "chart/pages/glossary.h"
#include "chart/scene/text_fit.h"

#include <math.h>

typedef enum {
    COLUMN_BAND,
    COLUMN_SPARKLINE,
    COLUMN_PEAK,
    COLUMN_MEAN,
    COLUMN_CHANGE,
    COLUMN_GROWTH,
    COLUMN_TYPE,
    COLUMN_SOURCE,
    COLUMN_COUNT,
} Column;

static const char *const HEADINGS[COLUMN_COUNT] = {"band",   "over time", "peak", "mean",
                                                   "change", "growth",    "type", "source"};
static const double GAP = 12;

typedef struct {
    Page page;
    const Report *report;
    const Sketch *sketch;
    double widths[COLUMN_COUNT]; /* each with its gap; 0 for one that is left out */
} TablePage;

static const char *type_of(const Series *band)
{
    return text_or(band->name.field[FIELD_TYPE], band->name.field[FIELD_CLOSURE_TYPE]);
}

static const char *source_of(const Series *band)
{
    return band->name.field[band->name.field[FIELD_FILE] != NULL ? FIELD_LOCATION : FIELD_MODULE];
}

/* Sets the column widths. Columns that no band fills get 0, and the name column gets the rest. */
static void share_width(TablePage *table)
{
    const double width = table->page.body.width;
    const double size = table->page.small_size + 0.5;
    double *widths = table->widths;
    widths[COLUMN_SPARKLINE] = fmin(110, 0.15 * width);
    widths[COLUMN_PEAK] = widths[COLUMN_MEAN] = 5 * size + GAP;
    widths[COLUMN_CHANGE] = width >= 450 ? (width >= 700 ? 8.4 : 5.6) * size + GAP : 0;
    widths[COLUMN_GROWTH] =
        table->report->growth_checked
            ? (table->sketch->notation.along == ALONG_SECONDS ? 8 : 11.5) * size + GAP
            : 0;
    for (guint i = 0; width >= 600 && i < table->report->table->len; i++) {
        const Series *band = series_at(table->report->table, i);
        widths[COLUMN_TYPE] = fmax(widths[COLUMN_TYPE], type_of(band) != NULL ? 0.14 * width : 0);
        widths[COLUMN_SOURCE] =
            fmax(widths[COLUMN_SOURCE], source_of(band) != NULL ? 0.19 * width : 0);
    }
    widths[COLUMN_BAND] = width + GAP;
    for (Column column = COLUMN_BAND + 1; column < COLUMN_COUNT; column++) {
        widths[COLUMN_BAND] -= widths[column];
    }
}

static Box cell_in(const TablePage *table, Box row, Column column)
{
    for (Column before = 0; before < column; before++) {
        row.x += table->widths[before];
    }
    row.width = table->widths[column] - GAP;
    return row;
}

static void draw_cell(const TablePage *table, Box row, Column column, const char *text,
                      TextStyle style)
{
    const Box cell = cell_in(table, row, column);
    const double y = cell.y + (cell.height - LINE_HEIGHT * style.size) / 2;
    g_autofree char *fitted = fit_text(table->page.scene, text, style, cell.width);
    if (column >= COLUMN_PEAK && column <= COLUMN_GROWTH) {
        scene_text_right(table->page.scene, box_right(cell), y, fitted, style);
    } else {
        scene_text(table->page.scene, cell.x, y, fitted, style);
    }
}

/* A sparkline is scaled to its own peak: it shows the shape, and the figures show the size. */
static void draw_sparkline(const TablePage *table, Box box, const Series *band)
{
    GArray *points = points_new();
    const double floor = box_bottom(box) - 3;
    points_add(points, box.x, floor);
    for (size_t i = 0; i < SPARKLINE_POINTS; i++) {
        const double share = (double)band->values[i] / (double)MAX(band->peak, 1U);
        points_add(points, box.x + box.width * (double)i / (SPARKLINE_POINTS - 1),
                   floor - share * (box.height - 7));
    }
    points_add(points, box_right(box), floor);
    scene_area(table->page.scene, points, page_paint(&table->page, table->sketch, &band->name));
}

static void draw_row(const TablePage *table, Box row, const Series *band)
{
    const Page *page = &table->page;
    const TextStyle plain = {page->small_size + 0.5, FACE_REGULAR, page->theme->text};
    const TextStyle muted = {page->small_size, FACE_REGULAR, page->theme->muted};
    const TextStyle figures = {plain.size, FACE_FIGURES, page->theme->text};
    scene_set_band(page->scene, band_key(&band->name));
    Box name = cell_in(table, row, COLUMN_BAND);
    name.y += (row.height - LINE_HEIGHT * plain.size) / 2;
    box_cut_left(&name, fit_draw(page->scene, name, band_title(&band->name), plain) + 6);
    name.y += BASELINE * (plain.size - muted.size);
    if (name.width > 4 * muted.size) {
        fit_draw(page->scene, name,
                 text_or(band->name.field[FIELD_DETAIL], band->name.field[FIELD_FULL_DETAIL]),
                 muted);
    }
    draw_sparkline(table, cell_in(table, row, COLUMN_SPARKLINE), band);
    draw_cell(table, row, COLUMN_PEAK,
              show_value(&table->sketch->notation, (double)band->peak).text, figures);
    draw_cell(table, row, COLUMN_MEAN, show_value(&table->sketch->notation, band->mean).text,
              figures);
    draw_cell(table, row, COLUMN_CHANGE, show_series_change(&table->sketch->notation, band).text,
              figures);
    if (is_growing(band->growth)) {
        const Shown rate = show_rate(&table->sketch->notation, band->growth.rate);
        draw_cell(table, row, COLUMN_GROWTH, rate.text,
                  (TextStyle){muted.size, FACE_BOLD, page->theme->alert});
    }
    draw_cell(table, row, COLUMN_TYPE, type_of(band), muted);
    draw_cell(table, row, COLUMN_SOURCE, source_of(band), muted);
    scene_set_band(page->scene, NULL);
}

static TablePage begin_page(const Layout *layout, const Report *report, const Sketch *sketch,
                            bool first)
{
    g_autofree char *title =
        g_strconcat(report->program, first ? ": bands" : ": bands, continued", NULL);
    g_autofree char *headline =
        report->table->len < report->band_count
            ? g_strdup_printf("The largest %u of %s, by mean size", report->table->len,
                              show_count(report->band_count).text)
            : g_strdup_printf("All %u, by mean size", report->table->len);
    TablePage table = {page_new(layout, first ? "Table of bands" : NULL), report, sketch, {0}};
    Page *page = &table.page;
    page_heading(page, title, headline);
    share_width(&table);
    const Box row = box_cut_top(&page->body, 2.2 * page->small_size);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        draw_cell(&table, row, column, HEADINGS[column],
                  (TextStyle){page->small_size, FACE_REGULAR, page->theme->muted});
    }
    return table;
}

Page band_table_add(const Layout *layout, const Report *report, const Sketch *sketch)
{
    Page last = {0};
    for (guint next = 0; next < report->table->len;) {
        TablePage table = begin_page(layout, report, sketch, next == 0);
        Page *page = &table.page;
        const double row_height = page->compact ? 17 : 21;
        /* Rows are held back for the last page, rather than leave the glossary alone on it. */
        const double rest = row_height * (report->table->len - next);
        const bool crowds = rest + glossary_height(page) > page->body.height;
        const guint end =
            report->table->len - (crowds ? MIN((report->table->len - next) / 2, 9U) : 0);
        do {
            scene_rule(page->scene, box_cut_top(&page->body, 0),
                       (Stroke){page->theme->grid, 1, DASH_NONE, 0});
            draw_row(&table, box_cut_top(&page->body, row_height),
                     series_at(report->table, next++));
        } while (next < end && page->body.height >= row_height);
        last = *page;
    }
    return last;
}
