#include "chart/legend/legend_rows.h"

#include "chart/scene/text_fit.h"

#include <math.h>
#include <string.h>

static const double WORD_GAP = 6;
static const double CELL_GAP = 11;

typedef struct {
    const Page *page;
    const Legend *legend;
    const LegendPlan *plan;
    TextStyle label, detail, tag, cell, heading;
    double swatch_width;
    size_t cell_count;
    double cell_widths[MAX_CELLS]; /* each with the gap before it */
    double column_width, name_width;
} RowLayout;

/* What a row says once it has been shortened. */
typedef struct {
    char *label, *detail;
    const char *tag;
} Wording;

static const LegendEntry *entry_at(const RowLayout *rows, size_t row)
{
    return &g_array_index(rows->legend->entries, LegendEntry, rows->plan->first + row);
}

static double width_of(const RowLayout *rows, const char *text, TextStyle style)
{
    return scene_text_width(rows->page->scene, text, style);
}

/* Returns the width of a text, or a large stand-in if it is too long to be worth shaping. */
static double capped_width(const RowLayout *rows, const char *text, TextStyle style)
{
    return strlen(text) > 200 ? 100 * style.size : width_of(rows, text, style);
}

static double after_gap(double width)
{
    return width > 0 ? width + WORD_GAP : 0;
}

double legend_heading_height(const Page *page)
{
    return LINE_HEIGHT * page->small_size + (page->compact ? 1 : 4);
}

static RowLayout row_layout(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    const Theme *theme = page->theme;
    const double small = fmin(plan->size, fmax(10, plan->size - 2));
    RowLayout rows = {.page = page,
                      .legend = legend,
                      .plan = plan,
                      .label = {plan->size, FACE_REGULAR, theme->text},
                      .detail = {small, FACE_REGULAR, theme->muted},
                      .tag = {small, FACE_BOLD, theme->alert},
                      .cell = {plan->size, FACE_FIGURES, theme->text},
                      .heading = {page->small_size, FACE_REGULAR, theme->muted},
                      .swatch_width = legend_swatch_width(page, plan->size),
                      .cell_count = legend->cell_count};
    for (size_t cell = 0; cell < legend->cell_count; cell++) {
        double widest = width_of(&rows, legend->headings[cell], rows.heading);
        for (size_t row = 0; row < plan->count; row++) {
            widest =
                fmax(widest, width_of(&rows, entry_at(&rows, row)->cells.at[cell].text, rows.cell));
        }
        rows.cell_widths[cell] = widest + CELL_GAP;
    }
    return rows;
}

static double cells_width(const RowLayout *rows)
{
    double width = 0;
    for (size_t cell = 0; cell < rows->cell_count; cell++) {
        width += rows->cell_widths[cell];
    }
    return width;
}

double legend_natural_width(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    const RowLayout rows = row_layout(page, legend, plan);
    const double cells = cells_width(&rows);
    double widest = cells + 8 * plan->size;
    for (size_t row = 0; row < plan->count; row++) {
        const LegendEntry *entry = entry_at(&rows, row);
        const double name = capped_width(&rows, entry->label, rows.label) + cells +
                            after_gap(width_of(&rows, entry->tags[0].text, rows.tag));
        const double detail = capped_width(&rows, entry->detail, rows.detail);
        widest = fmax(widest, plan->two_lines ? fmax(name, detail) : name + after_gap(detail));
    }
    return ceil(widest + rows.swatch_width) + 1;
}

/* Drops columns of figures, from the last, until the names have enough room. */
static void share_width(RowLayout *rows)
{
    const LegendPlan *plan = rows->plan;
    rows->column_width = (plan->box.width + legend_column_gap(rows->page)) / (double)plan->columns -
                         legend_column_gap(rows->page);
    const double room = rows->column_width - rows->swatch_width;
    while (rows->cell_count > 0 &&
           room - cells_width(rows) < (rows->cell_count > 1 ? 8 : 6.5) * plan->size - 1) {
        rows->cell_count--;
    }
    rows->name_width = room - cells_width(rows);
}

/* Returns the string at offset `member` of each other row's LegendEntry. With `namesakes`, only
 * rows that have the same label as `row` count. */
static GPtrArray *rivals_of(const RowLayout *rows, size_t row, size_t member, bool namesakes)
{
    GPtrArray *rivals = g_ptr_array_new();
    for (size_t other = 0; other < rows->plan->count; other++) {
        const LegendEntry *entry = entry_at(rows, other);
        if (other != row && (!namesakes || strcmp(entry->label, entry_at(rows, row)->label) == 0)) {
            g_ptr_array_add(rivals, G_STRUCT_MEMBER(char *, entry, (glong)member));
        }
    }
    return rivals;
}

static const char *choose_tag(const RowLayout *rows, const LegendEntry *entry, double room)
{
    size_t form = 0;
    while (form + 1 < LEGEND_TAGS && entry->tags[form + 1].text[0] != '\0' &&
           after_gap(width_of(rows, entry->tags[form].text, rows->tag)) > room) {
        form++;
    }
    const char *tag = entry->tags[form].text;
    return after_gap(width_of(rows, tag, rows->tag)) <= fmax(room, rows->name_width / 2.5) ? tag
                                                                                           : "";
}

/* Shortens a row's label, tag and detail to fit. If another row has the same label, room is
 * reserved for the detail, so that the two can be told apart. */
static Wording word_row(const RowLayout *rows, size_t row)
{
    const Scene *scene = rows->page->scene;
    const LegendEntry *entry = entry_at(rows, row);
    g_autoptr(GPtrArray) labels = rivals_of(rows, row, offsetof(LegendEntry, label), false);
    g_autoptr(GPtrArray) details = rivals_of(rows, row, offsetof(LegendEntry, detail), true);
    const char *detail = entry->detail;
    if (g_ptr_array_find_with_equal_func(details, detail, g_str_equal, NULL)) {
        detail = entry->full_detail;
        g_ptr_array_unref(details);
        details = rivals_of(rows, row, offsetof(LegendEntry, full_detail), true);
    }
    const bool two_lines = rows->plan->two_lines;
    const double spare = rows->name_width - capped_width(rows, entry->label, rows->label) - 1;
    const double most = CLAMP(spare, 0.3 * rows->name_width, 0.45 * rows->name_width);
    const double reserved = details->len > 0 && !two_lines
                                ? fmin(most, after_gap(capped_width(rows, detail, rows->detail)))
                                : 0;
    double room = rows->name_width - reserved;
    Wording wording = {
        .tag = choose_tag(rows, entry,
                          room - fmin(capped_width(rows, entry->label, rows->label), 0.85 * room))};
    room -= after_gap(width_of(rows, wording.tag, rows->tag));
    wording.label = fit_apart(scene, entry->label, labels, rows->label, room);
    room = two_lines ? rows->column_width - rows->swatch_width
                     : room + reserved - width_of(rows, wording.label, rows->label) - WORD_GAP;
    wording.detail = details->len > 0 || room >= fmin(5 * rows->detail.size,
                                                      capped_width(rows, detail, rows->detail))
                         ? fit_apart(scene, detail, details, rows->detail, room)
                         : g_strdup("");
    return wording;
}

/* Numbers the rows that still read the same, where room is too short to show any difference. */
static void number_repeats(const RowLayout *rows, Wording *wordings)
{
    for (size_t row = rows->plan->count; row-- > 0;) {
        size_t repeats = 0;
        for (size_t earlier = 0; earlier < row; earlier++) {
            repeats += strcmp(wordings[earlier].label, wordings[row].label) == 0 &&
                       strcmp(wordings[earlier].detail, wordings[row].detail) == 0;
        }
        if (repeats == 0) {
            continue;
        }
        g_free(wordings[row].label);
        g_free(wordings[row].detail);
        wordings[row].detail = g_strdup_printf("#%zu", row + 1);
        const double room = rows->name_width -
                            after_gap(width_of(rows, wordings[row].tag, rows->tag)) -
                            after_gap(width_of(rows, wordings[row].detail, rows->detail));
        wordings[row].label =
            fit_text(rows->page->scene, entry_at(rows, row)->label, rows->label, room);
    }
}

void legend_draw_swatch(const Page *page, const LegendEntry *entry, Point at, double size)
{
    Scene *scene = page->scene;
    const double side = 0.95 * size;
    const Box box = {at.x, at.y + (LINE_HEIGHT * size - side) / 2,
                     legend_swatch_width(page, size) - 0.6 * size, side};
    if (entry->stroke.width > 0) {
        GArray *points = points_new();
        points_add(points, box.x - 1, box.y + side / 2);
        points_add(points, box_right(box) + 2, box.y + side / 2);
        Stroke stroke = entry->stroke;
        stroke.width += 0.5;
        scene_line(scene, points, stroke);
    } else {
        if (page->layout->look->theme == THEME_PRINT) {
            scene_tile(scene, (Box){box.x - 0.5, box.y - 0.5, box.width + 1, side + 1},
                       (Paint){page->theme->text, PATTERN_NONE});
        }
        scene_tile(scene, box, entry->paint);
    }
}

/* `entry` is NULL for the headings. */
static void draw_cells(const RowLayout *rows, const LegendEntry *entry, Point at)
{
    double right = at.x + rows->swatch_width + rows->name_width;
    TextStyle style = entry != NULL ? rows->cell : rows->heading;
    if (entry != NULL && entry->muted) {
        style.ink = rows->detail.ink;
    }
    for (size_t cell = 0; cell < rows->cell_count; cell++) {
        right += rows->cell_widths[cell];
        scene_text_right(rows->page->scene, right, at.y,
                         entry != NULL ? entry->cells.at[cell].text : rows->legend->headings[cell],
                         style);
    }
}

static void draw_row(const RowLayout *rows, size_t row, const Wording *wording, Point at)
{
    Scene *scene = rows->page->scene;
    const LegendEntry *entry = entry_at(rows, row);
    TextStyle label = rows->label;
    if (entry->muted) {
        label.ink = rows->detail.ink;
    }
    const double small_top = at.y + BASELINE * (label.size - rows->detail.size);
    const double left = at.x + rows->swatch_width;
    legend_draw_swatch(rows->page, entry, at, label.size);
    double x = left + after_gap(scene_text(scene, left, at.y, wording->label, label));
    x += after_gap(scene_text(scene, x, small_top, wording->tag, rows->tag));
    draw_cells(rows, entry, at);
    if (rows->plan->two_lines) {
        scene_text(scene, left, at.y + LINE_HEIGHT * label.size + 0.1, wording->detail,
                   rows->detail);
    } else {
        scene_text(scene, x, small_top, wording->detail, rows->detail);
    }
}

static bool shows_callers(const Wording *wordings, size_t count)
{
    bool shown = false;
    for (size_t row = 0; row < count; row++) {
        shown |= strstr(wordings[row].detail, "‹") != NULL;
    }
    return shown;
}

void legend_draw_rows(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    RowLayout rows = row_layout(page, legend, plan);
    share_width(&rows);
    g_autofree Wording *wordings = g_new(Wording, plan->count);
    for (size_t row = 0; row < plan->count; row++) {
        wordings[row] = word_row(&rows, row);
    }
    number_repeats(&rows, wordings);
    for (size_t row = 0; row < plan->count; row++) {
        const size_t column = row / plan->rows;
        Point at = {plan->box.x + (double)column * (rows.column_width + legend_column_gap(page)),
                    plan->box.y};
        if (row % plan->rows == 0) {
            draw_cells(&rows, NULL, at);
            if (row == 0 && shows_callers(wordings, plan->count)) {
                fit_draw(page->scene, (Box){at.x + rows.swatch_width, at.y, rows.name_width, 0},
                         "‹ means called by", rows.heading);
            }
        }
        at.y += legend_heading_height(page) + (double)(row % plan->rows) * plan->row_height;
        scene_set_band(page->scene, entry_at(&rows, row)->key);
        draw_row(&rows, row, &wordings[row], at);
        scene_set_band(page->scene, NULL);
        g_free(wordings[row].label);
        g_free(wordings[row].detail);
    }
}
