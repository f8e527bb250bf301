#include "output/paint.h"

#include "output/geometry.h"

typedef struct {
    cairo_t *cairo;
    Typesetter *typesetter;
    double pixels; /* in one unit of the scene */
} Painter;

static void set_colour(cairo_t *cairo, Colour colour, double transparency)
{
    cairo_set_source_rgba(cairo, colour_channel(colour, 0), colour_channel(colour, 1),
                          colour_channel(colour, 2), (1 - transparency) * colour_opacity(colour));
}

static void stroke_path(cairo_t *cairo, Stroke stroke)
{
    const Dashes dashes = dashes_of(stroke.dash);
    set_colour(cairo, stroke.ink.colour, stroke.transparency);
    cairo_set_line_width(cairo, stroke.width);
    cairo_set_dash(cairo, dashes.lengths, dashes.count, 0);
    cairo_stroke(cairo);
}

static void trace_points(cairo_t *cairo, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        cairo_line_to(cairo, g_array_index(points, Point, i).x, g_array_index(points, Point, i).y);
    }
}

static void hatch_clip(cairo_t *cairo, Paint paint)
{
    Box box;
    cairo_clip_extents(cairo, &box.x, &box.y, &box.width, &box.height);
    const Hatching hatching =
        hatching_over((Box){box.x, box.y, box.width - box.x, box.height - box.y}, paint);
    g_autoptr(GArray) segments = hatching.segments;
    for (guint i = 0; i < segments->len; i++) {
        const Segment segment = g_array_index(segments, Segment, i);
        cairo_move_to(cairo, segment.from.x, segment.from.y);
        cairo_rel_line_to(cairo, segment.step.x, segment.step.y);
    }
    set_colour(cairo, hatching.colour, 0);
    cairo_set_line_width(cairo, hatching.width);
    cairo_set_dash(cairo, hatching.dashes.lengths, hatching.dashes.count, 0);
    cairo_stroke(cairo);
}

static void fill_path(cairo_t *cairo, Paint paint)
{
    set_colour(cairo, paint.ink.colour, 0);
    cairo_fill_preserve(cairo);
    if (paint.pattern != PATTERN_NONE) {
        cairo_save(cairo);
        cairo_clip(cairo);
        hatch_clip(cairo, paint);
        cairo_restore(cairo);
    }
    cairo_new_path(cairo);
}

static void paint_rule(cairo_t *cairo, Rule rule)
{
    cairo_move_to(cairo, rule.from.x, rule.from.y);
    cairo_line_to(cairo, rule.to.x, rule.to.y);
    stroke_path(cairo, rule.stroke);
}

static void trace_tile(cairo_t *cairo, Box box)
{
    const double radius = tile_radius(box);
    if (radius == 0) {
        cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
        return;
    }
    cairo_arc(cairo, box_right(box) - radius, box.y + radius, radius, -G_PI_2, 0);
    cairo_arc(cairo, box_right(box) - radius, box_bottom(box) - radius, radius, 0, G_PI_2);
    cairo_arc(cairo, box.x + radius, box_bottom(box) - radius, radius, G_PI_2, G_PI);
    cairo_arc(cairo, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

/* `box` should lie on whole pixels, where cairo clips much faster. */
static void begin_clip(cairo_t *cairo, Box box)
{
    cairo_save(cairo);
    cairo_rectangle(cairo, box.x, box.y, box.width, box.height);
    cairo_clip(cairo);
}

static void paint_text(const Painter *painter, const Item *item)
{
    cairo_t *cairo = painter->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, item->box.x, item->turned ? box_bottom(item->box) : item->box.y);
    cairo_rotate(cairo, item->turned ? -G_PI_2 : 0);
    set_colour(cairo, item->style.ink.colour, 0);
    typesetter_show(painter->typesetter, cairo, (Point){0, BASELINE * item->style.size}, item->text,
                    item->style);
    cairo_restore(cairo);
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
        paint_rule(cairo, rule_on_pixels(item, painter->pixels));
        break;
    case ITEM_TILE:
        trace_tile(cairo, box);
        fill_path(cairo, item->paint);
        break;
    case ITEM_RING:
        cairo_arc(cairo, box.x + box.width / 2, box.y + box.height / 2, box.width / 2, 0, 2 * G_PI);
        set_colour(cairo, item->paint.ink.colour, 0);
        cairo_fill_preserve(cairo);
        stroke_path(cairo, item->stroke);
        break;
    case ITEM_TEXT:
        paint_text(painter, item);
        break;
    case ITEM_CLIP:
        begin_clip(cairo, box_on_pixels(box, painter->pixels));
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
        set_colour(cairo, scene->background.colour, 0);
        cairo_paint(cairo);
    }
    cairo_scale(cairo, scene->zoom, scene->zoom);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < scene->items->len; i++) {
        paint_item(&painter, &g_array_index(scene->items, Item, i));
    }
    cairo_restore(cairo);
}
