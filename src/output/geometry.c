#include "output/geometry.h"

#include <math.h>

static const double PATTERN_PITCH = 6;
static const double DOT_SIZE = 1.4;
static const double TILE_RADIUS = 2.5;

Dashes dashes_of(Dash dash)
{
    static const Dashes DASHES[DASH_COUNT] = {[DASH_LONG] = {2, {6, 3}},
                                              [DASH_DOTS] = {2, {1.5, 2}},
                                              [DASH_MIXED] = {4, {6, 2, 1.5, 2}},
                                              [DASH_SHORT] = {2, {3, 3}}};
    return DASHES[dash];
}

static double snap(double coordinate, double pixels)
{
    return round(coordinate * pixels) / pixels;
}

Rule rule_on_pixels(const Item *item, double pixels)
{
    const Box box = item->box;
    Rule rule = {.stroke = item->stroke};
    rule.stroke.width = fmax(1, floor(rule.stroke.width * pixels + 0.25)) / pixels;
    const double half = rule.stroke.width / 2;
    if (box.height == 0) {
        rule.from = (Point){snap(box.x, pixels), snap(box.y - half, pixels) + half};
        rule.to = (Point){snap(box_right(box), pixels), rule.from.y};
    } else {
        rule.from = (Point){snap(box.x - half, pixels) + half, snap(box.y, pixels)};
        rule.to = (Point){rule.from.x, snap(box_bottom(box), pixels)};
    }
    return rule;
}

Box box_on_pixels(Box box, double pixels)
{
    const Point start = {snap(box.x, pixels), snap(box.y, pixels)};
    return (Box){start.x, start.y, snap(box_right(box), pixels) - start.x,
                 snap(box_bottom(box), pixels) - start.y};
}

double tile_radius(Box box)
{
    return fmin(box.width, box.height) < 3 * TILE_RADIUS ? 0 : TILE_RADIUS;
}

/* Lines across `box` that move `slope` to the right for each unit down. */
static void add_stripes(GArray *segments, Box box, double slope, double pitch)
{
    const double run = slope * box.height;
    const double shift = slope * box.y;
    const long last = lround(ceil((box_right(box) - fmin(run, 0) - shift) / pitch));
    for (long i = lround(floor((box.x - fmax(run, 0) - shift) / pitch)); i <= last; i++) {
        const Segment stripe = {{(double)i * pitch + shift, box.y}, {run, box.height}};
        g_array_append_val(segments, stripe);
    }
}

static void add_levels(GArray *segments, Box box, double pitch)
{
    for (long i = lround(floor(box.y / pitch)); (double)i * pitch <= box_bottom(box); i++) {
        const double left = pitch * floor(box.x / pitch);
        const Segment level = {{left, (double)i * pitch}, {box_right(box) - left, 0}};
        g_array_append_val(segments, level);
    }
}

Hatching hatching_over(Box box, Paint paint)
{
    GArray *segments = g_array_new(FALSE, FALSE, sizeof(Segment));
    const Pattern pattern = paint.pattern;
    const bool dense = pattern == PATTERN_CROSS || pattern == PATTERN_GRID;
    const double pitch = PATTERN_PITCH * (dense ? 1 : 0.75);
    if (pattern == PATTERN_RISING || pattern == PATTERN_CROSS) {
        add_stripes(segments, box, -1, pitch * G_SQRT2);
    }
    if (pattern == PATTERN_FALLING || pattern == PATTERN_CROSS) {
        add_stripes(segments, box, 1, pitch * G_SQRT2);
    }
    if (pattern == PATTERN_VERTICAL || pattern == PATTERN_GRID) {
        add_stripes(segments, box, 0, pitch);
    }
    if (pattern == PATTERN_HORIZONTAL || pattern == PATTERN_GRID || pattern == PATTERN_DOTS) {
        add_levels(segments, box, pitch);
    }
    const Colour ground = paint.ink.colour;
    const bool dots = pattern == PATTERN_DOTS;
    return (Hatching){segments,
                      colour_mix(ground, colour_ink_on(ground), 0.72),
                      dots ? DOT_SIZE : 0.7,
                      {dots ? 2 : 0, {DOT_SIZE, pitch - DOT_SIZE}}};
}
