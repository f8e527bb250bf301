#include "chart/shapes.h"

#include "analysis/sketch.h"

#include <float.h>
#include <string.h>

static const double TOLERANCE = 0.1; /* of a unit of the page */

typedef struct {
    const Page *page;
    const View *view;
    const Frame *frame;
    PlotStyle style;
} Drawing;

PlotStyle shapes_style(const Look *look, const View *view)
{
    return view->kind == CHART_MEMORY ? STYLE_LINES : look->style;
}

bool shapes_is_bar(const View *view)
{
    return view->times[0] == view->times[view->count - 1] &&
           (view->intervals == NULL || view->intervals[0] == 0);
}

double shapes_highest(const Look *look, const View *view, double to)
{
    const PlotStyle style = shapes_style(look, view);
    if (style == STYLE_PERCENT) {
        return 100;
    }
    double highest = 0;
    for (size_t i = 0; i < view->count && (i == 0 || view->times[i - 1] < to); i++) {
        uint64_t value = style == STYLE_LINES ? 0 : view->totals[i];
        for (guint band = 0; style == STYLE_LINES && band < view->bands->len; band++) {
            value = MAX(value, series_at(view->bands, band)->values[i]);
        }
        highest = fmax(highest, view_height(view, value, i));
    }
    for (guint i = 0; i < view->overlays->len; i++) {
        highest = fmax(highest, (double)g_array_index(view->overlays, Overlay, i).peak);
    }
    return highest;
}

/* The page's y for a point `value` up the stack at `index`. */
static double level(const Drawing *drawing, uint64_t value, size_t index)
{
    const View *view = drawing->view;
    double height = view_height(view, value, index);
    if (drawing->style == STYLE_PERCENT) {
        height = 100 * (double)value / (double)MAX(view->totals[index], 1U);
    } else if (drawing->style == STYLE_STREAM) {
        height += (drawing->frame->y.high - view_height(view, view->totals[index], index)) / 2;
    }
    return frame_y(drawing->frame, height);
}

/* Drops the points that lie within TOLERANCE of the straight line that replaces them. */
static GArray *simplified(GArray *points)
{
    if (points->len < 3) {
        return points;
    }
    Point *all = &g_array_index(points, Point, 0);
    guint kept = 1;
    double least = -DBL_MAX; /* the slopes from the last kept point that pass all since */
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

/* A spike of one census in thousands would be too thin to see, so it is given a flat top. */
static bool is_needle(const Drawing *drawing, size_t index)
{
    const View *view = drawing->view;
    if (index == 0 || index + 1 == view->count || view->intervals != NULL) {
        return false;
    }
    const double around = (double)MAX(view->totals[index - 1], view->totals[index + 1]);
    return (double)view->totals[index] > around + 0.1 * (double)view->peak &&
           frame_x(drawing->frame, view->times[index + 1]) -
                   frame_x(drawing->frame, view->times[index - 1]) <
               3;
}

/* From left to right. A rate holds through its interval, an exact count holds until the next, and a
 * lone census is a bar. */
static GArray *curve_through(const Drawing *drawing, const uint64_t *values)
{
    const View *view = drawing->view;
    const Frame *frame = drawing->frame;
    GArray *points = points_new();
    if (shapes_is_bar(view)) {
        const size_t index = view_highest_index(view);
        const double half = fmin(28, frame->box.width / 16);
        const double y = level(drawing, values[index], index);
        points_add(points, frame_x(frame, view->times[0]) - half, y);
        points_add(points, frame_x(frame, view->times[0]) + half, y);
        return points;
    }
    for (size_t i = 0; i < view->count; i++) {
        const double y = level(drawing, values[i], i);
        if (view->intervals != NULL) {
            points_add(
                points,
                frame_x(frame, i > 0 ? view->times[i - 1] : view->times[0] - view->intervals[0]),
                y);
        } else if (view->sparks_exact && i > 0 &&
                   frame_x(frame, view->times[i]) - frame_x(frame, view->times[i - 1]) > 3) {
            points_add(points, frame_x(frame, view->times[i]),
                       level(drawing, values[i - 1], i - 1));
        }
        const double half = is_needle(drawing, i) ? 0.6 : 0;
        if (half > 0) {
            points_add(points, frame_x(frame, view->times[i]) - half, y);
        }
        points_add(points, frame_x(frame, view->times[i]) + half, y);
    }
    return simplified(points);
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
    const View *view = drawing->view;
    const Page *page = drawing->page;
    g_autofree uint64_t *top = g_memdup2(view->totals, view->count * sizeof *top);
    for (guint band = 0; band < view->bands->len; band++) {
        const Series *series = series_at(view->bands, band);
        if (series->peak == 0) {
            continue;
        }
        scene_area(page->scene, closed_by(curve_through(drawing, top), floor),
                   page_paint(page, view, &series->name));
        if (page->studio->look->theme == THEME_PRINT) {
            scene_line(page->scene, curve_through(drawing, top),
                       (Stroke){page->theme->ink, 0.5, DASH_NONE, 0});
        }
        for (size_t i = 0; i < view->count; i++) {
            top[i] -= MIN(top[i], series->values[i]);
        }
    }
}

Stroke shapes_band_stroke(const Page *page, const View *view, size_t band)
{
    const Paint paint = page_paint(page, view, &series_at(view->bands, band)->name);
    const bool grey = page->studio->look->theme == THEME_PRINT;
    return (Stroke){grey ? colour_mix(paint.colour, page->theme->ink, 0.45) : paint.colour,
                    (view->count > 200 ? 1.3 : 1.8) * ((int)paint.pattern >= DASH_COUNT ? 0.5 : 1),
                    (Dash)(paint.pattern % DASH_COUNT), 0};
}

/* The lines of a memory chart nest, so a wash under each shows the gaps between them. */
static void draw_lines(const Drawing *drawing, const GArray *floor)
{
    const View *view = drawing->view;
    const Page *page = drawing->page;
    for (guint band = 0; view->kind == CHART_MEMORY && band < view->bands->len; band++) {
        const Colour colour = shapes_band_stroke(page, view, band).colour;
        const Paint wash = {colour_mix(page->theme->background, colour, 0.10 + 0.09 * band),
                            PATTERN_NONE};
        scene_area(page->scene,
                   closed_by(curve_through(drawing, series_at(view->bands, band)->values), floor),
                   wash);
    }
    for (guint band = view->bands->len; band-- > 0;) {
        scene_line(page->scene, curve_through(drawing, series_at(view->bands, band)->values),
                   shapes_band_stroke(page, view, band));
    }
}

Stroke shapes_overlay_stroke(const Page *page, const Overlay *overlay)
{
    if (strcmp(overlay->key, "blocks") == 0) {
        return (Stroke){page->theme->axis, 1, DASH_NONE, 0};
    }
    return (Stroke){page->theme->ink, 1.4,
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
    if (overlay->count == 1) {
        scene_ring(drawing->page->scene, g_array_index(points, Point, 0), 2, stroke.colour, stroke);
    }
    scene_line(drawing->page->scene, simplified(points), stroke);
}

void shapes_draw(const Page *page, const View *view, const Frame *frame)
{
    const Drawing drawing = {page, view, frame, shapes_style(page->studio->look, view)};
    g_autofree uint64_t *zeros = g_new0(uint64_t, view->count);
    g_autoptr(GArray) floor = curve_through(&drawing, zeros);
    scene_clip(page->scene, frame->box);
    if (drawing.style == STYLE_LINES) {
        draw_lines(&drawing, floor);
    } else {
        draw_stack(&drawing, floor);
    }
    for (guint i = 0; i < view->overlays->len; i++) {
        draw_overlay(&drawing, &g_array_index(view->overlays, Overlay, i));
    }
    scene_unclip(page->scene);
}

Point shapes_top(const Page *page, const View *view, const Frame *frame, size_t index)
{
    const Drawing drawing = {page, view, frame, shapes_style(page->studio->look, view)};
    return (Point){frame_x(frame, view->times[index]), level(&drawing, view->totals[index], index)};
}
