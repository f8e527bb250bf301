#include "output/flatten.h"

static Colour seen_on(Colour beneath, Colour colour, double transparency)
{
    return colour_mix(beneath, colour & 0xFFFFFF, (1 - transparency) * colour_opacity(colour));
}

/* True if item `index` exists and is a wash, that is, a translucent area. */
static bool is_wash(const Scene *scene, guint index)
{
    const Item *item = &g_array_index(scene->items, Item, MIN(index, scene->items->len - 1));
    return index < scene->items->len && item->kind == ITEM_AREA &&
           colour_opacity(item->paint.ink.colour) < 1;
}

/* Draws again the grid lines that showed through the washes, which now are opaque. */
static void redraw_grid_lines(const Scene *scene, guint before, Box washed, GArray *flat)
{
    for (guint i = 0; i < before; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        if (item->kind == ITEM_RULE && item->stroke.ink.role == INK_GRID &&
            boxes_meet(washed, (Box){item->box.x, item->box.y - 0.5, item->box.width, 1})) {
            g_array_append_vals(flat, item, 1);
        }
    }
}

/* Consecutive washes are nested, so each is blended with the one before it. */
GArray *flatten_items(const Scene *scene)
{
    GArray *flat = g_array_sized_new(FALSE, FALSE, sizeof(Item), scene->items->len);
    const Colour page = scene->background.colour;
    Colour beneath = page;
    guint first_wash = 0;
    for (guint i = 0; i < scene->items->len; i++) {
        Item item = g_array_index(scene->items, Item, i);
        item.paint.ink.colour =
            seen_on(is_wash(scene, i) ? beneath : page, item.paint.ink.colour, 0);
        item.stroke.ink.colour = seen_on(page, item.stroke.ink.colour, item.stroke.transparency);
        item.stroke.transparency = 0;
        g_array_append_val(flat, item);
        if (is_wash(scene, i) && !is_wash(scene, i + 1)) {
            redraw_grid_lines(scene, first_wash,
                              points_bounds(g_array_index(scene->items, Item, first_wash).points),
                              flat);
        }
        beneath = is_wash(scene, i) ? item.paint.ink.colour : page;
        if (!is_wash(scene, i)) {
            first_wash = i + 1;
        }
    }
    return flat;
}
