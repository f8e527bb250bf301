#include "chart/plot/plot.h"

#include "chart/plot/markers.h"
#include "chart/plot/shapes.h"
#include "chart/scene/text_fit.h"

#include <math.h>

static const double HEADROOM = 1.04;
static const double PEAK_LABEL_HEIGHT = 21;
static const double TICK_LENGTH = 4;
static const double LABEL_GAP = 7;

static Span natural_span(const Look *look, const Figure *figure)
{
    const Sketch *sketch = figure->subject;
    Span span = {look->axis_from_zero && !sketch->windowed ? 0 : sketch->from, figure->least.x,
                 figure->least.y, (double)INFINITY};
    for (guint at = 0; at < figure->sketches->len; at++) {
        const Sketch *side = figure->sketches->pdata[at];
        const double room_for_bar = shapes_is_bar(side) ? 0.25 * (side->times[0] - side->from) : 0;
        span.from = fmin(span.from, side->from);
        span.to = fmax(span.to, fmax(side->to, side->times[0] + room_for_bar));
    }
    if (span.to - span.from < 1e-9 * fmax(1, span.to)) {
        span.to = span.from + 1;
    }
    return span;
}

/* Returns the geometric mean of the band's values above zero, or infinity if there is none. */
static double typical_height(const Sketch *sketch, const Series *band)
{
    double logs = 0;
    size_t count = 0;
    for (size_t i = 0; i < sketch->count; i++) {
        const double height = sketch_height(sketch, band->values[i], i);
        logs += height > 0 ? log(height) : 0;
        count += height > 0;
    }
    return count > 0 ? exp(logs / (double)count) : (double)INFINITY;
}

Span plot_span(const Look *look, const Figure *figure)
{
    const Sketch *sketch = figure->subject;
    Span span = natural_span(look, figure);
    if (look->limit.x > span.from * (1 + 1e-9)) {
        span.to = look->limit.x;
    }
    for (guint at = 0; at < figure->sketches->len; at++) {
        const Sketch *side = figure->sketches->pdata[at];
        span.highest = fmax(span.highest, shapes_highest(look, side, span.to));
        for (guint i = 0; i < side->bands->len; i++) {
            span.lowest = fmin(span.lowest, typical_height(side, series_at(side->bands, i)) / 2);
        }
    }
    if (shapes_style(look, sketch) == STYLE_PERCENT) {
        span.highest = 100;
    }
    return span;
}

static Unit unit_of(const Look *look, const Sketch *sketch)
{
    return shapes_style(look, sketch) == STYLE_PERCENT ? UNIT_PERCENT : sketch->unit;
}

/* Returns the value at the top of the axis, with room for the peak's label. `height` is roughly the
 * frame's height. */
static double axis_top(const Look *look, const Sketch *sketch, Span span, double height)
{
    if (unit_of(look, sketch) == UNIT_PERCENT) {
        return 100;
    }
    const bool labelled = sketch->marks_peak && shapes_style(look, sketch) != STYLE_LINES;
    const double margin = labelled ? PEAK_LABEL_HEIGHT * (look->style == STYLE_STREAM ? 2 : 1) : 0;
    const double headroom = fmax(HEADROOM, height / fmax(height - margin, 0.7 * height));
    return look->limit.y > 0 ? look->limit.y
                             : fmax(1, (look->logarithmic ? 1.3 : headroom) * span.highest);
}

char *plot_cut_note(const Look *look, const Figure *figure)
{
    const Sketch *sketch = figure->subject;
    const Span span = plot_span(look, figure);
    const double top = axis_top(look, sketch, span, look->height);
    GString *note = g_string_new(NULL);
    if (span.to < sketch->times[sketch->count - 1]) {
        text_join_printf(note, "", "Cut off after %s",
                         show_moment(&sketch->notation, span.to).text);
    }
    if (top < shapes_highest(look, sketch, span.to)) {
        g_string_append_printf(note, "%s above %s", note->len > 0 ? " and" : "Cut off",
                               (unit_of(look, sketch) == UNIT_BYTES
                                    ? show_value(&sketch->notation, top)
                                    : show_quantity(top, unit_of(look, sketch)))
                                   .text);
    }
    return g_string_free(note, note->len == 0);
}

static TextStyle tick_style(const Page *page)
{
    return (TextStyle){page->text_size - 1, FACE_FIGURES, page->theme->muted};
}

/* True if the unit goes in the value axis's name rather than on each tick, as it does on paper. */
static bool unit_is_in_name(const Look *look)
{
    return look->for_paper && look->y_label == NULL && !look->logarithmic &&
           look->style != STYLE_STREAM;
}

static Shown value_label(const Page *page, const Axis *axis, size_t index)
{
    return unit_is_in_name(page->layout->look) ? axis_number(axis, index) : axis_label(axis, index);
}

static Axis value_axis(const Page *page, const Sketch *sketch, Span span, double height)
{
    const Look *look = page->layout->look;
    const double top = axis_top(look, sketch, span, fmax(0.9 * height, 1));
    const double ticks = fmin(8, height / (page->compact ? 26 : 40));
    if (look->logarithmic) {
        return axis_logarithmic(span.lowest, top, unit_of(look, sketch), &sketch->notation, ticks);
    }
    /* The unit must not depend on the room, since the axis is named before that is known. */
    Axis axis = axis_for_values(look->limit.y > 0 ? top : fmax(1, span.highest),
                                unit_of(look, sketch), &sketch->notation, ticks);
    return axis_extended(axis, top, ticks);
}

/* Returns the frame and axes for `room`. It ignores the height of marker labels, so that ticks and
 * labels do not depend on each other. */
static Frame frame_in(const Page *page, const Sketch *sketch, Box room, Span span)
{
    const Look *look = page->layout->look;
    const TextStyle style = tick_style(page);
    Frame frame = {.box = room};
    box_cut_bottom(&frame.box, TICK_LENGTH + 2 + LINE_HEIGHT * style.size);
    box_cut_top(&frame.box, style.size / 2 + 2);
    frame.y = value_axis(page, sketch, span, frame.box.height);
    const double next_tick = axis_tick(&frame.y, frame.y.count);
    if (look->limit.y == 0 && frame.y.unit != UNIT_PERCENT && next_tick < 1.06 * frame.y.high) {
        frame.y.high = next_tick; /* end the axis on a nearby grid line */
        frame.y.count++;
    }
    double widest = 0;
    for (size_t i = 0; i < frame.y.count; i++) {
        widest =
            fmax(widest, scene_text_width(page->scene, value_label(page, &frame.y, i).text, style));
    }
    box_cut_left(&frame.box, fmin(ceil(widest) + LABEL_GAP, frame.box.width / 2));
    frame.x = axis_along(span.from, span.to, &sketch->notation,
                         fmin(10, frame.box.width / (page->compact ? 45 : 65)));
    return frame;
}

double plot_label_height(const Page *page, const Sketch *sketch, Box room, Span span)
{
    const Frame frame = frame_in(page, sketch, room, span);
    return markers_height(page, sketch, &frame, 0.33 * frame.box.height);
}

static void draw_tick_label(const Page *page, Box place, const char *text, double padding)
{
    const Box padded = {place.x - padding, place.y, place.width + 2 * padding, place.height};
    if (scene_is_free(page->scene, padded)) {
        scene_text(page->scene, place.x, place.y, text, tick_style(page));
    }
}

/* A stream has no zero to count from, so one label gives the distance between grid lines. */
static void draw_value_axis(const Page *page, const Frame *frame, bool stream)
{
    const TextStyle style = tick_style(page);
    const double height = LINE_HEIGHT * style.size;
    for (size_t i = frame->y.count; i-- > 0;) {
        const double y = frame_y(frame, axis_tick(&frame->y, i));
        const Shown label = value_label(page, &frame->y, i);
        const double width = scene_text_width(page->scene, label.text, style);
        const double step = stream ? box_bottom(frame->box) - y : 0;
        scene_rule(page->scene, (Box){frame->box.x, y, frame->box.width, 0},
                   (Stroke){page->theme->grid, 1, DASH_NONE, 0});
        if (!stream || i == 1) {
            scene_rule(page->scene, (Box){frame->box.x - 2, y, 0, step},
                       (Stroke){page->theme->text, 2, DASH_NONE, 0});
            draw_tick_label(
                page,
                (Box){frame->box.x - LABEL_GAP - width, y + (step - height) / 2, width, height},
                label.text, 0);
        }
    }
}

static void draw_time_axis(const Page *page, const Frame *frame)
{
    const TextStyle style = tick_style(page);
    const Stroke stroke = {page->theme->axis, 1, DASH_NONE, 0};
    const double y = box_bottom(frame->box);
    scene_rule(page->scene, (Box){frame->box.x, y, frame->box.width, 0}, stroke);
    for (size_t i = 0; i < frame->x.count; i++) {
        const double x = frame_x(frame, axis_tick(&frame->x, i));
        const Shown label = axis_number(&frame->x, i);
        const double width = scene_text_width(page->scene, label.text, style);
        const double left = fmin(x - width / 2, box_right(frame->box) + 4 - width);
        scene_rule(page->scene, (Box){x, y, 0, TICK_LENGTH}, stroke);
        draw_tick_label(page, (Box){left, y + TICK_LENGTH + 2, width, LINE_HEIGHT * style.size},
                        label.text, 3);
    }
}

static bool crosses_marker(const Sketch *sketch, const Frame *frame, Box box)
{
    for (guint i = 0; i < sketch->markers->len; i++) {
        const double x = frame_x(frame, g_array_index(sketch->markers, TimedMarker, i).time);
        if (x > box.x - 2 && x < box_right(box) + 2) {
            return true;
        }
    }
    return false;
}

/* Labels the point `peak`, clear of marker lines if possible. False if the label cannot fit. */
static bool label_peak(const Page *page, const Sketch *sketch, const Frame *frame, Point peak)
{
    const TextStyle style = {page->text_size - 0.5, FACE_BOLD, page->theme->text};
    const Shown text = shown("peak %s", show_value(&sketch->notation, (double)sketch->peak).text);
    const double width = scene_text_width(page->scene, text.text, style);
    const double height = LINE_HEIGHT * style.size;
    const double lefts[] = {-width / 2, 5, -width - 5, 14, -width - 14, 24, -width - 24};
    const size_t count = G_N_ELEMENTS(lefts);
    for (size_t attempt = 0; attempt < 2 * count; attempt++) {
        const Box box = {peak.x + lefts[attempt % count],
                         peak.y - height - (attempt % count == 0 ? 4.5 : 1.5), width, height};
        const bool on_ring = boxes_meet(box, (Box){peak.x - 4, peak.y - 4, 8, 8});
        if (box.x >= frame->box.x && box_right(box) <= box_right(frame->box) && !on_ring &&
            scene_is_free(page->scene, box) &&
            (attempt >= count || !crosses_marker(sketch, frame, box))) {
            if (!page->scene->transparent) {
                scene_tile(page->scene, (Box){box.x - 2, box.y + 1, width + 4, height - 2},
                           (Paint){page->theme->background, PATTERN_NONE});
            }
            scene_text(page->scene, box.x, box.y, text.text, style);
            return true;
        }
    }
    return false;
}

static void draw_peak(const Page *page, const Sketch *sketch, const Frame *frame)
{
    const PlotStyle style = shapes_style(page->layout->look, sketch);
    const size_t index = values_highest_index(sketch->totals, sketch->count);
    if (!sketch->marks_peak || style == STYLE_PERCENT || style == STYLE_LINES ||
        sketch->totals[index] != sketch->peak || sketch->times[index] > frame->x.high ||
        (double)sketch->peak > frame->y.high) {
        return;
    }
    const Point peak = shapes_top(page, sketch, frame, index);
    if (!label_peak(page, sketch, frame, peak)) {
        return;
    }
    scene_ring(page->scene, peak, page->compact ? 2.4 : 3, page->theme->background,
               (Stroke){page->theme->text, 1.4, DASH_NONE, 0});
}

Frame plot_draw(const Page *page, const Sketch *sketch, Box room, Span span, double label_height)
{
    Frame frame = frame_in(page, sketch, room, span);
    box_cut_top(&frame.box, fmax(0, label_height - (frame.box.y - room.y)));
    draw_value_axis(page, &frame, shapes_style(page->layout->look, sketch) == STYLE_STREAM);
    shapes_draw(page, sketch, &frame);
    markers_draw(page, sketch, &frame, label_height);
    draw_time_axis(page, &frame);
    draw_peak(page, sketch, &frame);
    return frame;
}

void plot_name_time_axis(const Page *page, const Figure *figure, Box *room, Span span)
{
    const Sketch *sketch = figure->subject;
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    const Look *look = page->layout->look;
    if (look->x_label != NULL && look->x_label[0] == '\0') {
        return;
    }
    g_autoptr(GString) name = g_string_new("census number");
    if (look->x_label != NULL) {
        g_string_assign(name, look->x_label);
    } else if (sketch->notation.along == ALONG_OTHER) {
        g_string_assign(name, sketch->notation.along_unit);
    } else if (sketch->notation.along == ALONG_BYTES) {
        g_string_printf(name, "allocated so far (%s)",
                        notation_magnitude(&sketch->notation, span.to).name);
    } else if (sketch->clock.kind != CLOCK_CENSUS) {
        g_string_printf(name, "%s time (%s)", CLOCK_NAMES[sketch->clock.kind],
                        axis_along(span.from, span.to, &sketch->notation, 2).magnitude.name);
        if ((figure->panels->len == 1 && !page->compact && look->footer == NULL) ||
            (sketch->clock.census == CENSUS_COST_DUMP && !look->plain)) {
            text_join(name, ", ", sketch->clock_caveat);
        }
    }
    const Box line = box_cut_bottom(room, LINE_HEIGHT * style.size);
    box_cut_bottom(room, page->compact ? 1 : 4);
    g_autofree char *fitted = fit_text(page->scene, name->str, style, line.width);
    const double spare = line.width - scene_text_width(page->scene, fitted, style);
    scene_text(page->scene, line.x + fmin(spare, spare / 2 + 22), line.y, fitted, style);
}

void plot_name_value_axis(const Page *page, const Figure *figure, Box *room, Span span)
{
    const Look *look = page->layout->look;
    const Sketch *sketch = figure->subject;
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    g_autoptr(GString) name =
        g_string_new(look->y_label == NULL && look->for_paper ? sketch->quantity : look->y_label);
    const Axis axis = value_axis(page, sketch, span, room->height / figure->panels->len);
    if (unit_is_in_name(look) && axis.magnitude.name[0] != '\0') {
        g_string_append_printf(name, " (%s%s)", axis.magnitude.name,
                               axis.unit == UNIT_BYTES_PER_SECOND ? "/s" : "");
    }
    text_join(name, " ",
              look->y_label == NULL && look->for_paper && look->logarithmic ? "(log scale)" : NULL);
    if (name->len > 0) {
        const Box strip = box_cut_left(room, LINE_HEIGHT * style.size + (page->compact ? 3 : 8));
        g_autofree char *fitted = fit_text(page->scene, name->str, style, strip.height);
        scene_text_turned(page->scene, (Point){strip.x, strip.y + strip.height / 2}, fitted, style);
    }
}
