#include "chart/legend_rows.h"

#include "chart/fit.h"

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
    double cell_widths[CAPTION_MAX_COLUMNS]; /* each with the gap before it */
    double column_width, name_width;
} Setter;

/* What a row says once it has been shortened. */
typedef struct {
    char *label, *detail;
    const char *tag;
} Wording;

static const LegendEntry *entry_at(const Setter *setter, size_t row)
{
    return &g_array_index(setter->legend->entries, LegendEntry, setter->plan->first + row);
}

static double width_of(const Setter *setter, const char *text, TextStyle style)
{
    return scene_text_width(setter->page->scene, text, style);
}

/* Of a text that may be far too long to be worth shaping. */
static double capped_width(const Setter *setter, const char *text, TextStyle style)
{
    return strlen(text) > 200 ? 100 * style.size : width_of(setter, text, style);
}

static double after_gap(double width)
{
    return width > 0 ? width + WORD_GAP : 0;
}

double legend_heading_height(const Page *page)
{
    return LINE_HEIGHT * page->small_size + (page->compact ? 1 : 4);
}

static Setter setter_for(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    const Theme *theme = page->theme;
    const double small = fmin(plan->size, fmax(10, plan->size - 2));
    Setter setter = {.page = page,
                     .legend = legend,
                     .plan = plan,
                     .label = {plan->size, FACE_REGULAR, theme->ink},
                     .detail = {small, FACE_REGULAR, theme->muted},
                     .tag = {small, FACE_BOLD, theme->alert},
                     .cell = {plan->size, FACE_FIGURES, theme->ink},
                     .heading = {page->small_size, FACE_REGULAR, theme->muted},
                     .swatch_width = 1.55 * plan->size,
                     .cell_count = legend->cell_count};
    for (size_t cell = 0; cell < legend->cell_count; cell++) {
        double widest = width_of(&setter, legend->headings[cell], setter.heading);
        for (size_t row = 0; row < plan->count; row++) {
            widest = fmax(widest,
                          width_of(&setter, entry_at(&setter, row)->cells[cell].text, setter.cell));
        }
        setter.cell_widths[cell] = widest + CELL_GAP;
    }
    return setter;
}

static double cells_width(const Setter *setter)
{
    double width = 0;
    for (size_t cell = 0; cell < setter->cell_count; cell++) {
        width += setter->cell_widths[cell];
    }
    return width;
}

double legend_natural_width(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    const Setter setter = setter_for(page, legend, plan);
    const double cells = cells_width(&setter);
    double widest = cells + 8 * plan->size;
    for (size_t row = 0; row < plan->count; row++) {
        const LegendEntry *entry = entry_at(&setter, row);
        const double name = capped_width(&setter, entry->label, setter.label) + cells +
                            after_gap(width_of(&setter, entry->tags[0].text, setter.tag));
        const double detail = capped_width(&setter, entry->detail, setter.detail);
        widest = fmax(widest, plan->two_lines ? fmax(name, detail) : name + after_gap(detail));
    }
    return ceil(widest + setter.swatch_width) + 1;
}

/* Cells give way to names, the first one last. */
static void share_width(Setter *setter)
{
    const LegendPlan *plan = setter->plan;
    setter->column_width =
        (plan->box.width + legend_column_gap(setter->page)) / (double)plan->columns -
        legend_column_gap(setter->page);
    const double room = setter->column_width - setter->swatch_width;
    while (setter->cell_count > 0 &&
           room - cells_width(setter) < (setter->cell_count > 1 ? 8 : 6.5) * plan->size - 1) {
        setter->cell_count--;
    }
    setter->name_width = room - cells_width(setter);
}

/* The other rows' texts at `member`, of all rows or only of those with this row's label. */
static GPtrArray *rivals_of(const Setter *setter, size_t row, size_t member, bool namesakes)
{
    GPtrArray *rivals = g_ptr_array_new();
    for (size_t other = 0; other < setter->plan->count; other++) {
        const LegendEntry *entry = entry_at(setter, other);
        if (other != row &&
            (!namesakes || strcmp(entry->label, entry_at(setter, row)->label) == 0)) {
            g_ptr_array_add(rivals, G_STRUCT_MEMBER(char *, entry, (glong)member));
        }
    }
    return rivals;
}

static const char *choose_tag(const Setter *setter, const LegendEntry *entry, double room)
{
    size_t form = 0;
    while (form + 1 < LEGEND_TAGS && entry->tags[form + 1].text[0] != '\0' &&
           after_gap(width_of(setter, entry->tags[form].text, setter->tag)) > room) {
        form++;
    }
    const char *tag = entry->tags[form].text;
    return after_gap(width_of(setter, tag, setter->tag)) < setter->name_width / 2 || room > 0 ? tag
                                                                                              : "";
}

/* Rows with one label must differ in their details, which then get room even on a single line. */
static Wording word_row(const Setter *setter, size_t row)
{
    const Scene *scene = setter->page->scene;
    const LegendEntry *entry = entry_at(setter, row);
    g_autoptr(GPtrArray) labels = rivals_of(setter, row, offsetof(LegendEntry, label), false);
    g_autoptr(GPtrArray) details = rivals_of(setter, row, offsetof(LegendEntry, detail), true);
    const char *detail = entry->detail;
    if (g_ptr_array_find_with_equal_func(details, detail, g_str_equal, NULL)) {
        detail = entry->full_detail;
        g_ptr_array_unref(details);
        details = rivals_of(setter, row, offsetof(LegendEntry, full_detail), true);
    }
    const bool two_lines = setter->plan->two_lines;
    const double reserved = details->len > 0 && !two_lines
                                ? fmin(0.45 * setter->name_width,
                                       after_gap(capped_width(setter, detail, setter->detail)))
                                : 0;
    double room = setter->name_width - reserved;
    Wording wording = {.tag =
                           choose_tag(setter, entry,
                                      room - fmin(capped_width(setter, entry->label, setter->label),
                                                  0.66 * room))};
    room -= after_gap(width_of(setter, wording.tag, setter->tag));
    wording.label = fit_apart(scene, entry->label, labels, setter->label, room);
    room = two_lines ? setter->column_width - setter->swatch_width
                     : room + reserved - width_of(setter, wording.label, setter->label) - WORD_GAP;
    wording.detail = details->len > 0 || room >= fmin(5 * setter->detail.size,
                                                      capped_width(setter, detail, setter->detail))
                         ? fit_apart(scene, detail, details, setter->detail, room)
                         : g_strdup("");
    return wording;
}

/* The last resort, where room is too short for any difference to show. */
static void number_repeats(const Setter *setter, Wording *wordings)
{
    for (size_t row = setter->plan->count; row-- > 0;) {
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
        const double room = setter->name_width -
                            after_gap(width_of(setter, wordings[row].tag, setter->tag)) -
                            after_gap(width_of(setter, wordings[row].detail, setter->detail));
        wordings[row].label =
            fit_text(setter->page->scene, entry_at(setter, row)->label, setter->label, room);
    }
}

static void draw_swatch(const Setter *setter, const LegendEntry *entry, Point at)
{
    Scene *scene = setter->page->scene;
    const double side = 0.95 * setter->plan->size;
    const Box box = {at.x, at.y + (LINE_HEIGHT * setter->plan->size - side) / 2, side, side};
    if (entry->stroke.width > 0) {
        GArray *points = points_new();
        points_add(points, box.x - 1, box.y + side / 2);
        points_add(points, box_right(box) + 2, box.y + side / 2);
        Stroke stroke = entry->stroke;
        stroke.width += 0.5;
        scene_line(scene, points, stroke);
        return;
    }
    if (setter->page->studio->look->theme == THEME_PRINT) {
        scene_tile(scene, (Box){box.x - 0.5, box.y - 0.5, side + 1, side + 1},
                   (Paint){setter->page->theme->ink, PATTERN_NONE});
    }
    scene_tile(scene, box, entry->paint);
}

/* `entry` is NULL for the headings. */
static void draw_cells(const Setter *setter, const LegendEntry *entry, Point at)
{
    double right = at.x + setter->swatch_width + setter->name_width;
    TextStyle style = entry != NULL ? setter->cell : setter->heading;
    style.colour = entry != NULL && entry->muted ? setter->detail.colour : style.colour;
    for (size_t cell = 0; cell < setter->cell_count; cell++) {
        right += setter->cell_widths[cell];
        scene_text_right(setter->page->scene, right, at.y,
                         entry != NULL ? entry->cells[cell].text : setter->legend->headings[cell],
                         style);
    }
}

static void draw_row(const Setter *setter, size_t row, const Wording *wording, Point at)
{
    Scene *scene = setter->page->scene;
    const LegendEntry *entry = entry_at(setter, row);
    TextStyle label = setter->label;
    label.colour = entry->muted ? setter->detail.colour : label.colour;
    const double small_top = at.y + BASELINE * (label.size - setter->detail.size);
    const double left = at.x + setter->swatch_width;
    draw_swatch(setter, entry, at);
    double x = left + after_gap(scene_text(scene, left, at.y, wording->label, label));
    x += after_gap(scene_text(scene, x, small_top, wording->tag, setter->tag));
    draw_cells(setter, entry, at);
    if (setter->plan->two_lines) {
        scene_text(scene, left, at.y + LINE_HEIGHT * label.size + 0.1, wording->detail,
                   setter->detail);
    } else {
        scene_text(scene, x, small_top, wording->detail, setter->detail);
    }
}

void legend_draw_rows(const Page *page, const Legend *legend, const LegendPlan *plan)
{
    Setter setter = setter_for(page, legend, plan);
    share_width(&setter);
    g_autofree Wording *wordings = g_new(Wording, plan->count);
    for (size_t row = 0; row < plan->count; row++) {
        wordings[row] = word_row(&setter, row);
    }
    number_repeats(&setter, wordings);
    for (size_t row = 0; row < plan->count; row++) {
        const size_t column = row / plan->rows;
        Point at = {plan->box.x + (double)column * (setter.column_width + legend_column_gap(page)),
                    plan->box.y};
        if (row % plan->rows == 0) {
            draw_cells(&setter, NULL, at);
        }
        at.y += legend_heading_height(page) + (double)(row % plan->rows) * plan->row_height;
        draw_row(&setter, row, &wordings[row], at);
        g_free(wordings[row].label);
        g_free(wordings[row].detail);
    }
}
