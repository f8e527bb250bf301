#include "chart/plot/shapes.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double TOLERANCE = 0.1; /* of a unit of the page */

typedef struct {
    const Page *page;
    const Sketch *sketch;
    const Frame *frame;
    PlotStyle style;
} Drawing;

PlotStyle shapes_style(const Look *look, const Sketch *sketch)
{
    return sketch->nested || sketch->stems || sketch->extents != NULL || look->logarithmic
               ? STYLE_LINES
               : look->style;
}

bool shapes_is_bar(const Sketch *sketch)
{
    return sketch->times[0] == sketch->times[sketch->count - 1] &&
           (sketch->intervals == NULL || sketch->intervals[0] == 0);
}

double shapes_highest(const Look *look, const Sketch *sketch, double to)
{
    const PlotStyle style = shapes_style(look, sketch);
    if (style == STYLE_PERCENT) {
        return 100;
    }
    double highest = 0;
    for (size_t i = 0; i < sketch->count && (i == 0 || sketch->times[i - 1] < to); i++) {
        uint64_t value = style == STYLE_LINES ? 0 : sketch->totals[i];
        for (guint band = 0; style == STYLE_LINES && band < sketch->bands->len; band++) {
            value = MAX(value, series_at(sketch->bands, band)->values[i]);
        }
        highest = fmax(highest, sketch_height(sketch, value, i));
    }
    for (guint i = 0; i < sketch->overlays->len; i++) {
        highest = fmax(highest, (double)g_array_index(sketch->overlays, Overlay, i).peak);
    }
    return highest;
}

/* The page's y for a point `value` up the stack at `index`. */
static double level(const Drawing *drawing, uint64_t value, size_t index)
{
    const Sketch *sketch = drawing->sketch;
    double height = sketch_height(sketch, value, index);
    if (drawing->style == STYLE_PERCENT) {
        height = 100 * (double)value / (double)MAX(sketch->totals[index], 1U);
    } else if (drawing->style == STYLE_STREAM) {
        height +=
            (drawing->frame->y.high - sketch_height(sketch, sketch->totals[index], index)) / 2;
    }
    return frame_y(drawing->frame, height);
}

/* Drops, in place, the points within TOLERANCE of the straight line that replaces them. */
static GArray *simplified(GArray *points)
{
    if (points->len < 3) {
        return points;
    }
    Point *all = &g_array_index(points, Point, 0);
    guint kept = 1;
    double least = -DBL_MAX; /* least..most: slopes that pass near all dropped points */
    double most = DBL_MAX;
    for (guint i = 1; i + 1 < points->len; i++) {
        const Point anchor = all[kept - 1];
        const double run = all[i].x - anchor.x;
        bool needed = run <= 0;
        if (!needed) {
            least = fmax(least, (all[i].y - TOLERANCE - anchor.y) / run);
            most = fmin(most, (all[i].y + TOLERANCE - anchor.y) / run);
            const double onward = (all[i + 1].y - anchor.y) / (all[i + 1].x - anchor.x);
            needed = onward < least || onward > most;
        }
        if (needed) {
            all[kept++] = all[i];
            least = -DBL_MAX;
            most = DBL_MAX;
        }
    }
    all[kept] = all[points->len - 1];
    return g_array_set_size(points, kept + 1);
}

/* True if the total at `index` is a spike too thin to see. Such a spike is given a flat top. */
static bool is_needle(const Drawing *drawing, size_t index)
{
    const Sketch *sketch = drawing->sketch;
    if (index == 0 || index + 1 == sketch->count || sketch->intervals != NULL) {
        return false;
    }
    const double around = (double)MAX(sketch->totals[index - 1], sketch->totals[index + 1]);
    return (double)sketch->totals[index] > around + 0.1 * (double)sketch->peak &&
           frame_x(drawing->frame, sketch->times[index + 1]) -
                   frame_x(drawing->frame, sketch->times[index - 1]) <
               3;
}

/* Returns the curve's points from left to right. A rate holds through its interval, an exact count
 * holds until the next, and a lone census is a bar. */
static GArray *curve_within(const Drawing *drawing, const uint64_t *values, Stretch stretch)
{
    const Sketch *sketch = drawing->sketch;
    const Frame *frame = drawing->frame;
    GArray *points = points_new();
    if (shapes_is_bar(sketch)) {
        const size_t index = values_highest_index(sketch->totals, sketch->count);
        const double half = fmin(28, frame->box.width / 16);
        const double y = level(drawing, values[index], index);
        points_add(points, frame_x(frame, sketch->times[0]) - half, y);
        points_add(points, frame_x(frame, sketch->times[0]) + half, y);
        return points;
    }
    for (size_t i = stretch.first; i < stretch.end; i++) {
        const double y = level(drawing, values[i], i);
        if (sketch->intervals != NULL) {
            points_add(points,
                       frame_x(frame, i > 0 ? sketch->times[i - 1]
                                            : sketch->times[0] - sketch->intervals[0]),
                       y);
        } else if (sketch->stepped && i > 0 &&
                   frame_x(frame, sketch->times[i]) - frame_x(frame, sketch->times[i - 1]) > 3) {
            points_add(points, frame_x(frame, sketch->times[i]),
                       level(drawing, values[i - 1], i - 1));
        }
        const double half = is_needle(drawing, i) ? 0.6 : 0;
        if (half > 0) {
            points_add(points, frame_x(frame, sketch->times[i]) - half, y);
        }
        points_add(points, frame_x(frame, sketch->times[i]) + half, y);
    }
    return simplified(points);
}

static GArray *curve_through(const Drawing *drawing, const uint64_t *values)
{
    return curve_within(drawing, values, (Stretch){0, drawing->sketch->count});
}

static GArray *closed_by(GArray *top, const GArray *floor)
{
    for (guint i = floor->len; i-- > 0;) {
        g_array_append_val(top, g_array_index(floor, Point, i));
    }
    return top;
}

/* Each band is filled right down to the floor, the highest first, so no seam can show. */
static void draw_stack(const Drawing *drawing, const GArray *floor)
{
    const Sketch *sketch = drawing->sketch;
    const Page *page = drawing->page;
    g_autofree uint64_t *top = g_memdup2(sketch->totals, sketch->count * sizeof *top);
    for (guint band = 0; band < sketch->bands->len; band++) {
        const Series *series = series_at(sketch->bands, band);
        if (series->peak == 0) {
            continue;
        }
        scene_set_band(page->scene, band_key(&series->name));
        scene_area(page->scene, closed_by(curve_through(drawing, top), floor),
                   page_paint(page, sketch, &series->name));
        if (page->layout->look->theme == THEME_PRINT) {
            scene_line(page->scene, curve_through(drawing, top),
                       (Stroke){page->theme->text, 0.5, DASH_NONE, 0});
        }
        for (size_t i = 0; i < sketch->count; i++) {
            top[i] -= MIN(top[i], series->values[i]);
        }
    }
}

Stroke shapes_band_stroke(const Page *page, const Sketch *sketch, size_t band)
{
    const Paint paint = page_paint(page, sketch, &series_at(sketch->bands, band)->name);
    const bool grey = page->layout->look->theme == THEME_PRINT;
    return (Stroke){
        grey ? data_ink(colour_mix(paint.ink.colour, page->theme->text.colour, 0.45)) : paint.ink,
        (sketch->count > (size_t)200 * (sketch->extents != NULL ? sketch->bands->len : 1) ? 1.3
                                                                                          : 1.8) *
            ((int)paint.pattern >= DASH_COUNT ? 0.5 : 1),
        (Dash)(paint.pattern % DASH_COUNT), 0};
}

/* Draws each band as a line. Nested lines also get a translucent fill, to show the gaps. */
static void draw_lines(const Drawing *drawing, const GArray *floor)
{
    const Sketch *sketch = drawing->sketch;
    const Page *page = drawing->page;
    for (guint band = 0; sketch->nested && band < sketch->bands->len; band++) {
        scene_set_band(page->scene, band_key(&series_at(sketch->bands, band)->name));
        const Colour colour = shapes_band_stroke(page, sketch, band).ink.colour;
        const Paint wash = {data_ink(colour_faded(colour, 0.11 + 0.03 * band)), PATTERN_NONE};
        scene_area(page->scene,
                   closed_by(curve_through(drawing, series_at(sketch->bands, band)->values), floor),
                   wash);
    }
    for (guint band = sketch->bands->len; band-- > 0;) {
        scene_set_band(page->scene, band_key(&series_at(sketch->bands, band)->name));
        const Stretch extent =
            sketch->extents != NULL ? sketch->extents[band] : (Stretch){0, sketch->count};
        GArray *points = curve_within(drawing, series_at(sketch->bands, band)->values, extent);
        scene_line(page->scene, points, shapes_band_stroke(page, sketch, band));
    }
}

/* The first band lies behind the others. Each stem is as wide as its neighbours leave room for. */
static void draw_stems(const Drawing *drawing)
{
    const Sketch *sketch = drawing->sketch;
    const Frame *frame = drawing->frame;
    const double floor = box_bottom(frame->box);
    const double half = CLAMP(0.3 * frame->box.width / (double)sketch->count, 0.5, 2);
    for (guint band = 0; band < sketch->bands->len; band++) {
        const Series *series = series_at(sketch->bands, band);
        GArray *points = points_new();
        points_add(points, frame->box.x, floor);
        for (size_t i = 0; i < sketch->count; i++) {
            const double x = frame_x(frame, sketch->times[i]);
            const double y = fmin(level(drawing, series->values[i], i), floor - 0.5);
            for (int corner = 0; series->values[i] > 0 && corner < 4; corner++) {
                points_add(points, corner < 2 ? x - half : x + half, corner % 3 == 0 ? floor : y);
            }
        }
        points_add(points, box_right(frame->box), floor);
        scene_set_band(drawing->page->scene, band_key(&series->name));
        scene_area(drawing->page->scene, points,
                   (Paint){shapes_band_stroke(drawing->page, sketch, band).ink, PATTERN_NONE});
    }
}

Stroke shapes_overlay_stroke(const Page *page, const Overlay *overlay)
{
    if (strcmp(overlay->key, "blocks") == 0) {
        return (Stroke){page->theme->axis, 1, DASH_NONE, 0};
    }
    if (strcmp(overlay->key, "resident") == 0) {
        return (Stroke){page->theme->alert, 1.6,
                        page->layout->look->theme == THEME_PRINT ? DASH_DOTS : DASH_NONE, 0};
    }
    return (Stroke){page->theme->text, 1.4,
                    strcmp(overlay->key, "heap") == 0 ? DASH_LONG : DASH_NONE, 0};
}

static void draw_overlay(const Drawing *drawing, const Overlay *overlay)
{
    const Frame *frame = drawing->frame;
    const Stroke stroke = shapes_overlay_stroke(drawing->page, overlay);
    GArray *points = points_new();
    for (size_t i = 0; i < overlay->count; i++) {
        points_add(points, frame_x(frame, overlay->times[i]),
                   frame_y(frame, (double)overlay->values[i]));
    }
    scene_set_band(drawing->page->scene, overlay->key);
    scene_line(drawing->page->scene, simplified(points), stroke);
}

void shapes_draw(const Page *page, const Sketch *sketch, const Frame *frame)
{
    const Drawing drawing = {page, sketch, frame, shapes_style(page->layout->look, sketch)};
    g_autofree uint64_t *zeros = g_new0(uint64_t, sketch->count);
    g_autoptr(GArray) floor = curve_through(&drawing, zeros);
    scene_clip(page->scene, frame->box);
    if (sketch->stems) {
        draw_stems(&drawing);
    } else if (drawing.style == STYLE_LINES) {
        draw_lines(&drawing, floor);
    } else {
        draw_stack(&drawing, floor);
    }
    for (guint i = 0; i < sketch->overlays->len; i++) {
        draw_overlay(&drawing, &g_array_index(sketch->overlays, Overlay, i));
    }
    scene_set_band(page->scene, NULL);
    scene_unclip(page->scene);
}

Point shapes_top(const Page *page, const Sketch *sketch, const Frame *frame, size_t index)
{
    const Drawing drawing = {page, sketch, frame, shapes_style(page->layout->look, sketch)};
    return (Point){frame_x(frame, sketch->times[index]),
                   level(&drawing, sketch->totals[index], index)};
}
