#include "chart/scene/scene.h"

static void clear_item(void *pointer)
{
    Item *item = pointer;
    g_clear_pointer(&item->points, g_array_unref);
    g_free(item->text);
}

Scene *scene_new(double width, double height, double zoom, Measurer measurer)
{
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.width = width,
                     .height = height,
                     .zoom = zoom,
                     .items = g_array_new(FALSE, FALSE, sizeof(Item)),
                     .measurer = measurer,
                     .tips = g_hash_table_new(g_str_hash, g_str_equal),
                     .text = g_string_chunk_new(256)};
    g_array_set_clear_func(scene->items, clear_item);
    return scene;
}

void scene_free(Scene *scene)
{
    g_array_unref(scene->items);
    g_free(scene->bookmark);
    g_hash_table_unref(scene->tips);
    g_string_chunk_free(scene->text);
    g_free(scene);
}

void scene_set_band(Scene *scene, const char *key)
{
    scene->band = key != NULL ? g_string_chunk_insert_const(scene->text, key) : NULL;
}

void scene_set_tip(Scene *scene, const char *key, const char *tip)
{
    g_hash_table_insert(scene->tips, g_string_chunk_insert_const(scene->text, key),
                        g_string_chunk_insert(scene->text, tip));
}

GArray *points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Point));
}

void points_add(GArray *points, double x, double y)
{
    const Point point = {x, y};
    g_array_append_val(points, point);
}

Box points_bounds(const GArray *points)
{
    Point low = g_array_index(points, Point, 0);
    Point high = low;
    for (guint i = 1; i < points->len; i++) {
        const Point point = g_array_index(points, Point, i);
        low = (Point){MIN(low.x, point.x), MIN(low.y, point.y)};
        high = (Point){MAX(high.x, point.x), MAX(high.y, point.y)};
    }
    return (Box){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void add(Scene *scene, Item item)
{
    item.band = scene->band;
    g_array_append_val(scene->items, item);
}

void scene_area(Scene *scene, GArray *points, Paint paint)
{
    add(scene, (Item){.kind = ITEM_AREA, .points = points, .paint = paint});
}

void scene_line(Scene *scene, GArray *points, Stroke stroke)
{
    if (points->len == 1) {
        scene_ring(scene, g_array_index(points, Point, 0), 2, stroke.ink, stroke);
    }
    add(scene, (Item){.kind = ITEM_LINE, .points = points, .stroke = stroke});
}

void scene_rule(Scene *scene, Box line, Stroke stroke)
{
    if (line.width > 0 || line.height > 0) {
        add(scene, (Item){.kind = ITEM_RULE, .box = line, .stroke = stroke});
    }
}

void scene_tile(Scene *scene, Box box, Paint paint)
{
    add(scene, (Item){.kind = ITEM_TILE, .box = box, .paint = paint});
}

void scene_ring(Scene *scene, Point centre, double radius, Ink fill, Stroke stroke)
{
    const Box box = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    add(scene,
        (Item){.kind = ITEM_RING, .box = box, .paint = {fill, PATTERN_NONE}, .stroke = stroke});
}

void scene_clip(Scene *scene, Box box)
{
    add(scene, (Item){.kind = ITEM_CLIP, .box = box});
}

void scene_unclip(Scene *scene)
{
    add(scene, (Item){.kind = ITEM_UNCLIP});
}

double scene_text_width(const Scene *scene, const char *text, TextStyle style)
{
    return text[0] != '\0'
               ? style.size * scene->measurer.width(scene->measurer.context, text, style.face)
               : 0;
}

double scene_text(Scene *scene, double x, double y, const char *text, TextStyle style)
{
    const Box box = {x, y, scene_text_width(scene, text, style), LINE_HEIGHT * style.size};
    if (text[0] != '\0') {
        add(scene, (Item){.kind = ITEM_TEXT, .box = box, .text = g_strdup(text), .style = style});
    }
    return box.width;
}

double scene_text_right(Scene *scene, double right, double y, const char *text, TextStyle style)
{
    return scene_text(scene, right - scene_text_width(scene, text, style), y, text, style);
}

void scene_text_turned(Scene *scene, Point at, const char *text, TextStyle style)
{
    const double length = scene_text_width(scene, text, style);
    add(scene, (Item){.kind = ITEM_TEXT,
                      .box = {at.x, at.y - length / 2, LINE_HEIGHT * style.size, length},
                      .text = g_strdup(text),
                      .style = style,
                      .turned = true});
}

bool boxes_meet(Box one, Box other)
{
    return one.x < box_right(other) && other.x < box_right(one) && one.y < box_bottom(other) &&
           other.y < box_bottom(one);
}

Box box_overlap(Box one, Box other)
{
    const Point low = {MAX(one.x, other.x), MAX(one.y, other.y)};
    const Point high = {MIN(box_right(one), box_right(other)),
                        MIN(box_bottom(one), box_bottom(other))};
    return (Box){low.x, low.y, MAX(high.x - low.x, 0), MAX(high.y - low.y, 0)};
}

bool scene_is_free(const Scene *scene, Box box)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        if (item->kind == ITEM_TEXT && boxes_meet(item->box, box)) {
            return false;
        }
    }
    return box.x >= 0 && box.y >= 0 && box_right(box) <= scene->width &&
           box_bottom(box) <= scene->height;
}

Box box_cut_top(Box *box, double height)
{
    box->y += height;
    box->height -= height;
    return (Box){box->x, box->y - height, box->width, height};
}

Box box_cut_bottom(Box *box, double height)
{
    box->height -= height;
    return (Box){box->x, box_bottom(*box), box->width, height};
}

Box box_cut_left(Box *box, double width)
{
    box->x += width;
    box->width -= width;
    return (Box){box->x - width, box->y, width, box->height};
}

Box box_cut_right(Box *box, double width)
{
    box->width -= width;
    return (Box){box_right(*box), box->y, width, box->height};
}
