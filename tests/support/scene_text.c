#include "scene_text.h"

#include <math.h>

/* Layout lands on many exact ties, which the last bit of a sum must not decide. */
static void append_number(GString *out, double value)
{
    g_string_append_printf(out, " %.1f", floor(10 * value + 0.5001) / 10);
}

static void append_box(GString *out, Box box)
{
    append_number(out, box.x);
    append_number(out, box.y);
    append_number(out, box.width);
    append_number(out, box.height);
}

static void append_points(GString *out, const GArray *points)
{
    Point sum = {0, 0};
    for (guint i = 0; i < points->len; i++) {
        const Point point = g_array_index(points, Point, i);
        sum = (Point){sum.x + point.x, sum.y + point.y};
    }
    append_box(out, points_bounds(points));
    g_string_append_printf(out, " %u points around", points->len);
    append_number(out, sum.x / points->len);
    append_number(out, sum.y / points->len);
}

static void append_ink(GString *out, Ink ink)
{
    g_string_append_printf(out, " %s #%06x", ink_role_name(ink.role), ink.colour);
}

static void append_style(GString *out, const Item *item)
{
    if (item->kind == ITEM_AREA || item->kind == ITEM_TILE || item->kind == ITEM_RING) {
        append_ink(out, item->paint.ink);
    }
    if (item->paint.pattern != PATTERN_NONE) {
        g_string_append_printf(out, " pattern %d", item->paint.pattern);
    }
    if (item->stroke.width > 0) {
        append_ink(out, item->stroke.ink);
        g_string_append_printf(out, " width %g dash %d alpha %g", item->stroke.width,
                               item->stroke.dash, 1 - item->stroke.transparency);
    }
    if (item->kind == ITEM_TEXT) {
        append_ink(out, item->style.ink);
        g_string_append_printf(out, " face %d \"%s\"", item->style.face, item->text);
    }
}

void scene_append_text(GString *out, const Scene *scene)
{
    static const char *const KINDS[] = {"area", "line", "rule", "tile",
                                        "ring", "text", "clip", "unclip"};
    g_string_append_printf(out, "page %.1f %.1f zoom %.3f", scene->width, scene->height,
                           scene->zoom);
    g_string_append_printf(out, scene->transparent ? " over #%06x\n" : " on #%06x\n",
                           scene->background.colour);
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        if (item->band != (i > 0 ? item[-1].band : NULL)) {
            g_string_append_printf(out, "band %s\n", item->band != NULL ? item->band : "none");
        }
        g_string_append(out, KINDS[item->kind]);
        if (item->points != NULL) {
            append_points(out, item->points);
        } else if (item->kind != ITEM_UNCLIP) {
            append_box(out, item->box);
        }
        append_style(out, item);
        g_string_append_c(out, '\n');
    }
}
