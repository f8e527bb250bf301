#include "chart/pages/small_multiples.h"

#include "chart/plot/frame.h"
#include "chart/scene/text_fit.h"

#include <math.h>

static const Colour CURVE_COLOURS[MULTIPLE_CURVES] = {0x3A6BD0, 0xE08A12, 0x1C8C7C};
static const double LEAST_WIDTH = 170;
static const double LEAST_HEIGHT = 95;
static const double ROW_PX = 150;
static const double GAP = 20;

static const Multiple *multiple_at(const Sketch *sketch, size_t index)
{
    return &g_array_index(sketch->shapes, Multiple, index);
}

static Stroke curve_stroke(const Page *page, size_t curve)
{
    const bool grey = page->layout->look->theme == THEME_PRINT;
    return (Stroke){grey ? page->theme->text : data_ink(CURVE_COLOURS[curve]), 1.5,
                    grey && curve > 0 ? DASH_SHORT : DASH_NONE, 0};
}

static Stroke mark_stroke(const Page *page)
{
    return (Stroke){page->theme->alert, 1, DASH_SHORT, 0};
}

static Stroke break_stroke(const Page *page)
{
    return (Stroke){page->theme->muted, 1, DASH_DOTS, 0};
}

static bool has_curves(const Multiple *chart)
{
    return chart->curves[0]->len + chart->curves[1]->len + chart->curves[2]->len > 0;
}

static Box bounds_of(const Multiple *chart)
{
    g_autoptr(GArray) all = points_new();
    for (size_t i = 0; i < MULTIPLE_CURVES; i++) {
        g_array_append_vals(all, chart->curves[i]->data, chart->curves[i]->len);
    }
    return points_bounds(all);
}

static Paint shade_paint(void)
{
    return (Paint){data_ink(colour_faded(CURVE_COLOURS[1], 0.2)), PATTERN_NONE};
}

/* Maps a curve into the frame, keeping only the lowest and the highest point in each px. */
static GArray *curve_in(const Frame *frame, const GArray *curve)
{
    GArray *points = points_new();
    const Point *all = &g_array_index(curve, Point, 0);
    for (guint start = 0, end = 0; start < curve->len; start = end) {
        guint low = start;
        guint high = start;
        for (; end < curve->len &&
               (end == start || frame_x(frame, all[end].x) < frame_x(frame, all[start].x) + 1);
             end++) {
            if (all[end].y < all[low].y) {
                low = end;
            }
            if (all[end].y > all[high].y) {
                high = end;
            }
        }
        points_add(points, frame_x(frame, all[MIN(low, high)].x),
                   frame_y(frame, all[MIN(low, high)].y));
        if (low != high) {
            points_add(points, frame_x(frame, all[MAX(low, high)].x),
                       frame_y(frame, all[MAX(low, high)].y));
        }
    }
    return points;
}

/* Draws the value axis, and returns what is left for the curves. */
static Frame draw_frame(const Page *page, const Multiple *chart, Box room)
{
    const TextStyle style = {page->small_size, FACE_FIGURES, page->theme->muted};
    const Box bounds = bounds_of(chart);
    const double low = chart->to > 0 ? 0 : bounds.x;
    const double high = chart->to > 0 ? chart->to : box_right(bounds);
    Frame frame = {.box = room,
                   .x = {.low = high > low ? low : low - 1, .high = high > low ? high : low + 1}};
    box_cut_top(&frame.box, style.size);
    Box names = box_cut_bottom(&frame.box, LINE_HEIGHT * style.size + 6);
    frame.y = axis_for_range(chart->fits_values ? bounds.y : 0,
                             fmax(1, (chart->fits_values ? 1.03 : 1.06) * box_bottom(bounds)),
                             &chart->notation, fmin(6, frame.box.height / 22));
    const double indent = fmin((chart->fits_values ? 5.4 : 4.6) * style.size, 0.4 * room.width);
    box_cut_left(&frame.box, indent);
    for (size_t i = 0; i < frame.y.count; i++) {
        const double y = frame_y(&frame, axis_tick(&frame.y, i));
        g_autofree char *label =
            fit_text(page->scene, axis_label(&frame.y, i).text, style, indent - 4);
        scene_rule(page->scene, (Box){frame.box.x, y, frame.box.width, 0},
                   (Stroke){i == 0 ? page->theme->axis : page->theme->grid, 1, DASH_NONE, 0});
        if (scene_is_free(page->scene, (Box){room.x, y - 0.6 * style.size, indent - 4,
                                             LINE_HEIGHT * style.size})) {
            scene_text_right(page->scene, frame.box.x - 4, y - 0.6 * style.size, label, style);
        }
    }
    box_cut_left(&names, indent);
    g_autofree char *last = fit_text(page->scene, chart->last, style, 0.65 * names.width);
    box_cut_right(&names,
                  scene_text_right(page->scene, box_right(names), names.y + 4, last, style) + 8);
    names.y += 4;
    fit_draw(page->scene, names, chart->first, style);
    return frame;
}

static void draw_curves(const Page *page, const Multiple *chart, const Frame *frame)
{
    const double floor = box_bottom(frame->box);
    for (guint i = 0; i < chart->breaks->len; i++) {
        scene_rule(page->scene,
                   (Box){frame_x(frame, g_array_index(chart->breaks, double, i)), frame->box.y, 0,
                         frame->box.height},
                   break_stroke(page));
    }
    for (size_t i = MULTIPLE_CURVES; i-- > 0;) {
        if (chart->curves[i]->len > 0) {
            scene_line(page->scene, curve_in(frame, chart->curves[i]), curve_stroke(page, i));
        }
    }
    for (guint i = 0; i < chart->marks->len; i++) {
        const double x = frame_x(frame, g_array_index(chart->marks, double, i));
        const bool crowded = chart->marks->len > frame->box.width / 16;
        scene_rule(page->scene,
                   crowded ? (Box){x, floor - 4, 0, 4}
                           : (Box){x, frame->box.y, 0, frame->box.height},
                   mark_stroke(page));
    }
}

static void draw_multiple(const Page *page, const Multiple *chart, Box room)
{
    const TextStyle name = {page->text_size, FACE_BOLD, page->theme->text};
    const TextStyle tag = {page->small_size, FACE_BOLD, theme_ink(page->theme, chart->role)};
    const TextStyle comment = {page->small_size, FACE_REGULAR, page->theme->muted};
    Box line = box_cut_top(&room, 1.3 * name.size);
    g_autofree char *word = fit_text(page->scene, chart->tag, tag, 0.55 * line.width);
    box_cut_right(&line, scene_text_right(page->scene, box_right(line),
                                          line.y + BASELINE * (name.size - tag.size), word, tag) +
                             6);
    fit_draw(page->scene, line, chart->name, name);
    g_autoptr(GPtrArray) lines =
        fit_lines(page->scene, chart->comment, comment, room.width, has_curves(chart) ? 2 : 4);
    for (guint i = 0; i < lines->len; i++) {
        scene_text(page->scene, room.x, room.y + 1.25 * comment.size * i, lines->pdata[i], comment);
    }
    box_cut_top(&room, 2.5 * comment.size);
    if (!has_curves(chart)) {
        return;
    }
    const Frame frame = draw_frame(page, chart, room);
    if (chart->shade_to > chart->shade_from) {
        const double left = frame_x(&frame, chart->shade_from);
        scene_tile(page->scene,
                   (Box){left, frame.box.y, frame_x(&frame, chart->shade_to) - left,
                         frame.box.height - 0.5},
                   shade_paint());
    }
    draw_curves(page, chart, &frame);
}

static size_t columns_for(size_t count)
{
    return count <= 3 ? MAX(count, 1U) : (size_t)CLAMP(ceil(sqrt((double)count)), 2, 4);
}

static void name_axis(const Page *page, const char *name, Box *room)
{
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    if (!text_present(name)) {
        return;
    }
    const Box line = box_cut_bottom(room, LINE_HEIGHT * style.size);
    g_autofree char *text = fit_text(page->scene, name, style, line.width);
    scene_text(page->scene, line.x + (line.width - scene_text_width(page->scene, text, style)) / 2,
               line.y, text, style);
}

static void draw_multiples(const Page *page, const Sketch *sketch, Box room)
{
    const char *given = page->layout->look->x_label;
    const char *axis = given != NULL ? given : ((const MultiplesKey *)sketch->key)->axis;
    const TextStyle style = {page->small_size, FACE_REGULAR, page->theme->caution};
    const size_t all = sketch->shapes->len;
    const size_t most_columns = (size_t)fmax(1, (room.width + GAP) / (LEAST_WIDTH + GAP));
    const size_t most_rows = (size_t)fmax(1, (room.height - 2 * style.size) / LEAST_HEIGHT);
    const size_t count = MIN(MIN(all, (size_t)MAX_MULTIPLES), most_columns * most_rows);
    const size_t columns =
        MIN(most_columns, MAX(columns_for(count), (count + most_rows - 1) / most_rows));
    const size_t rows = MAX((count + columns - 1) / columns, 1U);
    page->scene->omitted = all - count;
    if (count < all) {
        fit_draw(page->scene, box_cut_bottom(&room, 1.4 * style.size),
                 shown("%s more are not drawn%s", show_count(all - count).text,
                       page->layout->look->plain ? "" : "; md, txt and json list all")
                     .text,
                 style);
    }
    name_axis(page, axis, &room);
    const double width = (room.width + GAP) / (double)columns;
    const double height = room.height / (double)rows;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        draw_multiple(page, multiple_at(sketch, i),
                      (Box){room.x + width * (double)(i % columns), room.y + height * (double)row,
                            width - GAP, height - 8});
    }
}

static void add_key(Legend *legend, const char *label, Paint paint, Stroke stroke)
{
    const Band name = band_named(label, label, NULL);
    legend_add(legend, &name, paint)->stroke = stroke;
}

/* Returns a legend of only those curves, marks, breaks and shading that some chart has. */
static Legend *legend_of_key(const Page *page, const Sketch *sketch)
{
    const MultiplesKey *key = sketch->key;
    bool curves[MULTIPLE_CURVES] = {false};
    bool breaks = false;
    bool marks = false;
    bool shade = false;
    for (guint i = 0; i < sketch->shapes->len; i++) {
        for (size_t curve = 0; curve < MULTIPLE_CURVES; curve++) {
            curves[curve] |= multiple_at(sketch, i)->curves[curve]->len > 0;
        }
        breaks |= multiple_at(sketch, i)->breaks->len > 0;
        marks |= multiple_at(sketch, i)->marks->len > 0;
        shade |= multiple_at(sketch, i)->shade_to > multiple_at(sketch, i)->shade_from;
    }
    Legend *legend = legend_new(NULL, 0);
    legend->in_a_line = true;
    for (size_t i = 0; i < MULTIPLE_CURVES; i++) {
        if (curves[i]) {
            add_key(legend, key->curves[i], (Paint){0}, curve_stroke(page, i));
        }
    }
    if (marks) {
        add_key(legend, key->mark, (Paint){0}, mark_stroke(page));
    }
    if (breaks) {
        add_key(legend, key->breaks, (Paint){0}, break_stroke(page));
    }
    if (shade) {
        add_key(legend, key->shade, shade_paint(), (Stroke){0});
    }
    return legend;
}

static double height_of_rows(const Sketch *sketch, const Look *look)
{
    const size_t count = MIN(sketch->shapes->len, (guint)MAX_MULTIPLES);
    if (look->for_paper) { /* one column, and no taller than a journal's page */
        return 70 + (LEAST_HEIGHT + 20) * (double)MIN(count, 8U);
    }
    const size_t rows = (count + columns_for(count) - 1) / columns_for(count);
    return fmax(400, 130 + ROW_PX * (double)rows + (rows <= 2 ? 110 : 0));
}

static void clear_multiple(void *pointer)
{
    Multiple *chart = pointer;
    for (size_t i = 0; i < MULTIPLE_CURVES; i++) {
        g_array_unref(chart->curves[i]);
    }
    g_array_unref(chart->marks);
    g_array_unref(chart->breaks);
}

void multiples_begin(Sketch *sketch, const MultiplesKey *key)
{
    static const PanelDrawing DRAWING = {legend_of_key, draw_multiples, height_of_rows};
    sketch->drawing = &DRAWING;
    sketch->key = key;
    sketch->shapes = g_array_new(FALSE, FALSE, sizeof(Multiple));
    g_array_set_clear_func(sketch->shapes, clear_multiple);
}

Multiple *multiples_add(Sketch *sketch, const char *name)
{
    const Multiple chart = {.name = text_keep(sketch->text, name),
                            .curves = {points_new(), points_new(), points_new()},
                            .breaks = g_array_new(FALSE, FALSE, sizeof(double)),
                            .marks = g_array_new(FALSE, FALSE, sizeof(double))};
    g_array_append_val(sketch->shapes, chart);
    return &g_array_index(sketch->shapes, Multiple, sketch->shapes->len - 1);
}
