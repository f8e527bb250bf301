#include "chart/plot.h"

#include "analysis/caption.h"
#include "chart/fit.h"
#include "chart/markers.h"
#include "chart/shapes.h"

static const double HEADROOM = 1.04;
static const double PEAK_LABEL_HEIGHT = 21;
static const double TICK_LENGTH = 4;
static const double LABEL_GAP = 7;

static Span natural_span(const Look *look, const View *view)
{
    Span span = {look->axis_from_zero && !view->windowed ? 0 : view->from, look->least.x,
                 look->least.y};
    for (const View *side = view; side != NULL; side = side->baseline) {
        const double room_for_bar = shapes_is_bar(side) ? 0.25 * (side->times[0] - side->from) : 0;
        span.from = fmin(span.from, side->from);
        span.to = fmax(span.to, fmax(side->to, side->times[0] + room_for_bar));
    }
    if (span.to - span.from < 1e-9 * fmax(1, span.to)) {
        span.to = span.from + 1;
    }
    return span;
}

Span plot_span(const Look *look, const View *view)
{
    Span span = natural_span(look, view);
    if (look->limit.x > span.from * (1 + 1e-9)) {
        span.to = look->limit.x;
    }
    for (const View *side = view; side != NULL; side = side->baseline) {
        span.highest = fmax(span.highest, shapes_highest(look, side, span.to));
    }
    if (shapes_style(look, view) == STYLE_PERCENT) {
        span.highest = 100;
    }
    return span;
}

static Unit unit_of(const Look *look, const View *view)
{
    if (shapes_style(look, view) == STYLE_PERCENT) {
        return UNIT_PERCENT;
    }
    if (view->kind == CHART_SPARKS) {
        return UNIT_COUNT;
    }
    return view->kind == CHART_TICKY ? UNIT_BYTES_PER_SECOND : UNIT_BYTES;
}

/* `height` is about that of the frame, which must leave room for the label over a peak. */
static double axis_top(const Look *look, const View *view, Span span, double height)
{
    if (unit_of(look, view) == UNIT_PERCENT) {
        return 100;
    }
    const bool labelled = view->kind == CHART_HEAP && look->style != STYLE_LINES;
    const double margin = labelled ? PEAK_LABEL_HEIGHT * (look->style == STYLE_STREAM ? 2 : 1) : 0;
    const double headroom = fmax(HEADROOM, height / fmax(height - margin, 0.7 * height));
    return look->limit.y > 0 ? look->limit.y : fmax(1, headroom * span.highest);
}

char *plot_cut_note(const Look *look, const View *view)
{
    const Span span = plot_span(look, view);
    const double top = axis_top(look, view, span, look->height);
    GString *note = g_string_new(NULL);
    if (span.to < view->times[view->count - 1]) {
        text_join_printf(note, "", "Cut off after %s", show_seconds(span.to).text);
    }
    if (top < shapes_highest(look, view, span.to)) {
        g_string_append_printf(note, "%s above %s", note->len > 0 ? " and" : "Cut off",
                               show_quantity(top, unit_of(look, view)).text);
    }
    return g_string_free(note, note->len == 0);
}

static TextStyle tick_style(const Page *page)
{
    return (TextStyle){page->text_size - 1, FACE_FIGURES, page->theme->muted};
}

static Axis time_axis(const View *view, Span span, double most_ticks)
{
    return view->clock.kind == CLOCK_CENSUS ? axis_for_counts(span.from, span.to, most_ticks)
                                            : axis_for_time(span.from, span.to, most_ticks);
}

/* The ticks are chosen before the marker labels take their room, so that the two do not depend on
 * each other. */
static Frame frame_in(const Page *page, const View *view, Box room, Span span)
{
    const Look *look = page->studio->look;
    const TextStyle style = tick_style(page);
    Frame frame = {.box = room};
    box_cut_bottom(&frame.box, TICK_LENGTH + 2 + LINE_HEIGHT * style.size);
    box_cut_top(&frame.box, style.size / 2 + 2);
    frame.y =
        axis_for_values(axis_top(look, view, span, fmax(0.9 * frame.box.height, 1)),
                        unit_of(look, view), fmin(8, frame.box.height / (page->compact ? 26 : 40)));
    const double next_tick = axis_tick(&frame.y, frame.y.count);
    if (look->limit.y == 0 && frame.y.unit != UNIT_PERCENT && next_tick < 1.06 * frame.y.high) {
        frame.y.high = next_tick; /* a grid line closes the top where one is near */
        frame.y.count++;
    }
    double widest = 0;
    for (size_t i = 0; i < frame.y.count; i++) {
        widest = fmax(widest, scene_text_width(page->scene, axis_label(&frame.y, i).text, style));
    }
    box_cut_left(&frame.box, fmin(ceil(widest) + LABEL_GAP, frame.box.width / 2));
    frame.x = time_axis(view, span, fmin(10, frame.box.width / (page->compact ? 45 : 65)));
    return frame;
}

double plot_label_height(const Page *page, const View *view, Box room, Span span)
{
    const Frame frame = frame_in(page, view, room, span);
    return markers_height(page, view, &frame, 0.25 * frame.box.height);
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
        const Shown label = axis_label(&frame->y, i);
        const double width = scene_text_width(page->scene, label.text, style);
        const double step = stream ? box_bottom(frame->box) - y : 0;
        scene_rule(page->scene, (Box){frame->box.x, y, frame->box.width, 0},
                   (Stroke){page->theme->grid, 1, DASH_NONE, 0});
        if (!stream || i == 1) {
            scene_rule(page->scene, (Box){frame->box.x - 2, y, 0, step},
                       (Stroke){page->theme->ink, 2, DASH_NONE, 0});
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

static bool crosses_marker(const View *view, const Frame *frame, Box box)
{
    for (guint i = 0; i < view->markers->len; i++) {
        const double x = frame_x(frame, g_array_index(view->markers, ViewMarker, i).time);
        if (x > box.x - 2 && x < box_right(box) + 2) {
            return true;
        }
    }
    return false;
}

/* Above the peak nothing is drawn but lines, so the label looks there for a place clear of them. */
static void label_peak(const Page *page, const View *view, const Frame *frame, Point peak)
{
    const TextStyle style = {page->text_size - 0.5, FACE_BOLD, page->theme->ink};
    const Shown text = show_bytes((double)view->peak);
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
            (attempt >= count || !crosses_marker(view, frame, box))) {
            if (!page->scene->transparent) {
                scene_tile(page->scene, (Box){box.x - 2, box.y + 1, width + 4, height - 2},
                           (Paint){page->theme->background, PATTERN_NONE});
            }
            scene_text(page->scene, box.x, box.y, text.text, style);
            return;
        }
    }
}

static void draw_peak(const Page *page, const View *view, const Frame *frame)
{
    const PlotStyle style = shapes_style(page->studio->look, view);
    const size_t index = view_peak_index(view);
    if (view->kind != CHART_HEAP || style == STYLE_PERCENT || style == STYLE_LINES ||
        index == view->count || view->times[index] > frame->x.high ||
        (double)view->peak > frame->y.high) {
        return;
    }
    const Point peak = shapes_top(page, view, frame, index);
    label_peak(page, view, frame, peak);
    scene_ring(page->scene, peak, page->compact ? 2.4 : 3, page->theme->background,
               (Stroke){page->theme->ink, 1.4, DASH_NONE, 0});
}

void plot_draw(const Page *page, const View *view, Box room, Span span, double label_height)
{
    Frame frame = frame_in(page, view, room, span);
    box_cut_top(&frame.box, fmax(0, label_height - (frame.box.y - room.y)));
    draw_value_axis(page, &frame, shapes_style(page->studio->look, view) == STYLE_STREAM);
    shapes_draw(page, view, &frame);
    markers_draw(page, view, &frame, label_height);
    draw_time_axis(page, &frame);
    draw_peak(page, view, &frame);
}

void plot_name_time_axis(const Page *page, const View *view, Box *room, Span span)
{
    const TextStyle style = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    g_autoptr(GString) name = g_string_new("census number");
    if (view->clock.kind != CLOCK_CENSUS) {
        g_autofree char *removed = caption_clock(view);
        g_string_printf(name, "%s time (%s)", CLOCK_NAMES[view->clock.kind],
                        time_axis(view, span, 2).magnitude.name);
        if (view->baseline == NULL || view->clock.census == CENSUS_COST_DUMP) {
            text_join(name, ", ", removed);
        }
    }
    const Box line = box_cut_bottom(room, LINE_HEIGHT * style.size);
    box_cut_bottom(room, page->compact ? 1 : 4);
    g_autofree char *fitted = fit_text(page->scene, name->str, style, line.width);
    const double spare = line.width - scene_text_width(page->scene, fitted, style);
    scene_text(page->scene, line.x + fmin(spare, spare / 2 + 22), line.y, fitted, style);
}
