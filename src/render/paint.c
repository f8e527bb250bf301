#include "render/paint.h"

#include <math.h>

static const double PATTERN_PITCH = 6;

typedef struct {
    cairo_t *cairo;
    Typesetter *typesetter;
    double pixels; /* in one unit of the scene */
} Painter;

static void set_colour(cairo_t *cairo, Colour colour, double transparency)
{
    cairo_set_source_rgba(cairo, colour_channel(colour, 0), colour_channel(colour, 1),
                          colour_channel(colour, 2), 1 - transparency);
}

static void stroke_path(cairo_t *cairo, Stroke stroke)
{
    static const struct {
        int count;
        double lengths[4];
    } DASHES[DASH_COUNT] = {[DASH_LONG] = {2, {6, 3}},
                            [DASH_DOTS] = {2, {1.5, 2}},
                            [DASH_MIXED] = {4, {6, 2, 1.5, 2}},
                            [DASH_SHORT] = {2, {3, 3}}};
    set_colour(cairo, stroke.colour, stroke.transparency);
    cairo_set_line_width(cairo, stroke.width);
    cairo_set_dash(cairo, DASHES[stroke.dash].lengths, DASHES[stroke.dash].count, 0);
    cairo_stroke(cairo);
}

static void trace_points(cairo_t *cairo, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        cairo_line_to(cairo, g_array_index(points, Point, i).x, g_array_index(points, Point, i).y);
    }
}

/* Lines across `box` that move `slope` to the right for each unit down. */
static void trace_stripes(cairo_t *cairo, Box box, double slope, double pitch)
{
    const double run = slope * box.height;
    const double shift = slope * box.y;
    const long last = lround(ceil((box_right(box) - fmin(run, 0) - shift) / pitch));
    for (long i = lround(floor((box.x - fmax(run, 0) - shift) / pitch)); i <= last; i++) {
        cairo_move_to(cairo, (double)i * pitch + shift, box.y);
        cairo_rel_line_to(cairo, run, box.height);
    }
}

static void trace_levels(cairo_t *cairo, Box box, double pitch)
{
    for (long i = lround(floor(box.y / pitch)); (double)i * pitch <= box_bottom(box); i++) {
        cairo_move_to(cairo, pitch * floor(box.x / pitch), (double)i * pitch);
        cairo_line_to(cairo, box_right(box), (double)i * pitch);
    }
}

/* Patterns are plain strokes: cairo would turn a tiled surface into a bitmap in some formats. */
static void hatch_clip(cairo_t *cairo, Paint paint)
{
    Box box;
    cairo_clip_extents(cairo, &box.x, &box.y, &box.width, &box.height);
    box = (Box){box.x, box.y, box.width - box.x, box.height - box.y};
    const Pattern pattern = paint.pattern;
    const bool dense = pattern == PATTERN_CROSS || pattern == PATTERN_GRID;
    const double pitch = PATTERN_PITCH * (dense ? 1 : 0.75);
    if (pattern == PATTERN_RISING || pattern == PATTERN_CROSS) {
        trace_stripes(cairo, box, -1, pitch * G_SQRT2);
    }
    if (pattern == PATTERN_FALLING || pattern == PATTERN_CROSS) {
        trace_stripes(cairo, box, 1, pitch * G_SQRT2);
    }
    if (pattern == PATTERN_VERTICAL || pattern == PATTERN_GRID) {
        trace_stripes(cairo, box, 0, pitch);
    }
    if (pattern == PATTERN_HORIZONTAL || pattern == PATTERN_GRID || pattern == PATTERN_DOTS) {
        trace_levels(cairo, box, pitch);
    }
    const double dots[] = {1.4, pitch - 1.4};
    set_colour(cairo, colour_mix(paint.colour, colour_ink_on(paint.colour), 0.5), 0);
    cairo_set_line_width(cairo, pattern == PATTERN_DOTS ? dots[0] : 0.7);
    cairo_set_dash(cairo, dots, pattern == PATTERN_DOTS ? 2 : 0, 0);
    cairo_stroke(cairo);
}

static void fill_path(cairo_t *cairo, Paint paint)
{
    set_colour(cairo, paint.colour, 0);
    cairo_fill_preserve(cairo);
    if (paint.pattern != PATTERN_NONE) {
        cairo_save(cairo);
        cairo_clip(cairo);
        hatch_clip(cairo, paint);
        cairo_restore(cairo);
    }
    cairo_new_path(cairo);
}

static double snap(const Painter *painter, double coordinate)
{
    return round(coordinate * painter->pixels) / painter->pixels;
}

static void paint_rule(const Painter *painter, const Item *item)
{
    Stroke stroke = item->stroke;
    stroke.width = fmax(1, floor(stroke.width * painter->pixels + 0.25)) / painter->pixels;
    const Box box = item->box;
    const double half = stroke.width / 2;
    const bool level = box.height == 0;
    const double x = level ? snap(painter, box.x) : snap(painter, box.x - half) + half;
    const double y = level ? snap(painter, box.y - half) + half : snap(painter, box.y);
    cairo_move_to(painter->cairo, x, y);
    cairo_line_to(painter->cairo, level ? snap(painter, box_right(box)) : x,
                  level ? y : snap(painter, box_bottom(box)));
    stroke_path(painter->cairo, stroke);
}

static void trace_tile(cairo_t *cairo, Box box)
{
    const double radius = 2.5;
    if (box.width < 3 * radius || box.height < 3 * radius) {
        cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
        return;
    }
    cairo_arc(cairo, box_right(box) - radius, box.y + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, box_right(box) - radius, box_bottom(box) - radius, radius, 0, G_PI_2);
    cairo_arc(cairo, box.x + radius, box_bottom(box) - radius, radius, G_PI_2, G_PI);
    cairo_arc(cairo, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

/* A clip on whole pixels is much the fastest. */
static void begin_clip(const Painter *painter, Box box)
{
    const Point start = {snap(painter, box.x), snap(painter, box.y)};
    cairo_save(painter->cairo);
    cairo_rectangle(painter->cairo, start.x, start.y, snap(painter, box_right(box)) - start.x,
                    snap(painter, box_bottom(box)) - start.y);
    cairo_clip(painter->cairo);
}

static void paint_item(const Painter *painter, const Item *item)
{
    cairo_t *cairo = painter->cairo;
    const Box box = item->box;
    switch (item->kind) {
    case ITEM_AREA:
        trace_points(cairo, item->points);
        fill_path(cairo, item->paint);
        break;
    case ITEM_LINE:
        trace_points(cairo, item->points);
        stroke_path(cairo, item->stroke);
        break;
    case ITEM_RULE:
        paint_rule(painter, item);
        break;
    case ITEM_TILE:
        trace_tile(cairo, box);
        fill_path(cairo, item->paint);
        break;
    case ITEM_RING:
        cairo_arc(cairo, box.x + box.width / 2, box.y + box.height / 2, box.width / 2, 0, 2 * G_PI);
        set_colour(cairo, item->paint.colour, 0);
        cairo_fill_preserve(cairo);
        stroke_path(cairo, item->stroke);
        break;
    case ITEM_TEXT:
        set_colour(cairo, item->style.colour, 0);
        typesetter_show(painter->typesetter, cairo,
                        (Point){box.x, box.y + BASELINE * item->style.size}, item->text,
                        item->style);
        break;
    case ITEM_CLIP:
        begin_clip(painter, box);
        break;
    case ITEM_UNCLIP:
        cairo_restore(cairo);
        break;
    }
}

void paint_scene(cairo_t *cairo, const Scene *scene, Typesetter *typesetter, double pixels_per_px)
{
    const Painter painter = {cairo, typesetter, pixels_per_px * scene->zoom};
    cairo_save(cairo);
    if (!scene->transparent) {
        set_colour(cairo, scene->background, 0);
        cairo_paint(cairo);
    }
    cairo_scale(cairo, scene->zoom, scene->zoom);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < scene->items->len; i++) {
        paint_item(&painter, &g_array_index(scene->items, Item, i));
    }
    cairo_restore(cairo);
}
