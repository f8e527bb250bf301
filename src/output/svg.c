#include "output/svg.h"

#include "output/geometry.h"
#include "output/svg_path.h"

#include <math.h>
#include <string.h>

/* A placeholder for the prefix of ids, which is a hash of the finished content. No printable text
 * holds this character. */
#define PREFIX "\x01"

typedef struct {
    const Scene *scene;
    const Rendering *rendering;
    GString *definitions, *body;
    GHashTable *glyph_ids; /* by outline */
    guint last_id;
    Box clip;
    const char *band; /* the band whose group is open */
} SvgWriter;

static void append_id(GString *out, const char *before, guint id, const char *after)
{
    g_string_append(g_string_append(out, before), PREFIX);
    for (; id > 0; id /= 26) {
        g_string_append_c(out, (char)('a' + id % 26));
    }
    g_string_append(out, after);
}

/* Appends a fill or stroke colour, with a class by which a style sheet can restyle its role. */
static void append_ink(GString *out, const char *property, Ink ink)
{
    g_string_append_printf(out, " %s=\"#%06x\"", property, ink.colour & 0xFFFFFF);
    if (colour_opacity(ink.colour) < 1) {
        svg_attribute(out, "fill-opacity", colour_opacity(ink.colour));
    }
    if (ink.role != INK_DATA) {
        g_string_append_printf(out, " class=\"hp-%s-%s\"", ink_role_name(ink.role), property);
    }
}

static void append_dashes(GString *out, Dashes dashes)
{
    for (int i = 0; i < dashes.count; i++) {
        svg_number(g_string_append(out, i == 0 ? " stroke-dasharray=\"" : " "), dashes.lengths[i],
                   2);
    }
    g_string_append(out, dashes.count > 0 ? "\"" : "");
}

/* Writes the stroke's attributes, and ends the element. */
static void end_stroked(GString *out, Stroke stroke)
{
    append_ink(out, "stroke", stroke.ink);
    svg_attribute(out, "stroke-width", stroke.width);
    append_dashes(out, dashes_of(stroke.dash));
    if (stroke.transparency > 0) {
        svg_attribute(out, "stroke-opacity", 1 - stroke.transparency);
    }
    g_string_append(out, "/>\n");
}

static void begin_rectangle(GString *out, Box box, double radius)
{
    svg_attribute(g_string_append(out, "<rect"), "x", box.x);
    svg_attribute(out, "y", box.y);
    svg_attribute(out, "width", fmax(box.width, 0));
    svg_attribute(out, "height", fmax(box.height, 0));
    if (radius > 0) {
        svg_attribute(out, "rx", radius);
    }
}

static void begin_path(GString *out, const GArray *points)
{
    svg_points(g_string_append(out, "<path d=\""), points);
    g_string_append_c(out, '"');
}

/* What can be seen of an area or a tile. */
static Box visible_bounds(const SvgWriter *svg, const Item *item)
{
    return box_overlap(item->points != NULL ? points_bounds(item->points) : item->box, svg->clip);
}

/* Draws the item's pattern, clipped to the element whose id is svg->last_id. */
static void add_hatching(SvgWriter *svg, const Item *item)
{
    const guint shape = svg->last_id;
    append_id(svg->definitions, "<clipPath id=\"", ++svg->last_id, "\">");
    append_id(svg->definitions, "<use xlink:href=\"#", shape, "\"/></clipPath>\n");
    const Hatching hatching = hatching_over(visible_bounds(svg, item), item->paint);
    g_autoptr(GArray) segments = hatching.segments;
    append_id(svg->body, "<path clip-path=\"url(#", svg->last_id, ")\" d=\"");
    svg_segments(svg->body, segments);
    append_dashes(g_string_append_c(svg->body, '"'), hatching.dashes);
    end_stroked(svg->body, (Stroke){.ink = data_ink(hatching.colour), .width = hatching.width});
}

static void end_filled(SvgWriter *svg, const Item *item)
{
    append_ink(svg->body, "fill", item->paint.ink);
    if (item->paint.pattern == PATTERN_NONE) {
        g_string_append(svg->body, "/>\n");
    } else {
        append_id(svg->body, " id=\"", ++svg->last_id, "\"/>\n");
        add_hatching(svg, item);
    }
}

static void add_rule(GString *out, Rule rule)
{
    svg_point(g_string_append(out, "<path d=\""), 'M', rule.from, 3);
    svg_point(out, ' ', rule.to, 3);
    end_stroked(g_string_append_c(out, '"'), rule.stroke);
}

/* The fill and the stroke are two elements, as each has the class of its own role. */
static void add_ring(SvgWriter *svg, const Item *item)
{
    begin_rectangle(svg->body, item->box, item->box.width / 2);
    end_filled(svg, item);
    begin_rectangle(svg->body, item->box, item->box.width / 2);
    end_stroked(svg->body, item->stroke);
}

static guint glyph_id(SvgWriter *svg, const cairo_path_t *outline)
{
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(svg->glyph_ids, outline));
    if (id == 0) {
        id = ++svg->last_id;
        g_hash_table_insert(svg->glyph_ids, (void *)outline, GUINT_TO_POINTER(id));
        append_id(svg->definitions, "<path id=\"", id, "\" d=\"");
        svg_outline(svg->definitions, outline);
        g_string_append(svg->definitions, "\"/>\n");
    }
    return id;
}

static void append_placement(GString *out, const Item *item)
{
    const double drop = BASELINE * item->style.size;
    const Box box = item->box;
    svg_point(g_string_append(out, " transform=\"translate"), '(',
              item->turned ? (Point){box.x + drop, box_bottom(box)} : (Point){box.x, box.y + drop},
              2);
    g_string_append(out, item->turned ? ")rotate(-90)" : ")");
}

/* Draws text as glyph outlines, which look the same whatever fonts the reader has. */
static void add_outlines(SvgWriter *svg, const Item *item)
{
    GString *out = svg->body;
    append_placement(g_string_append(out, "<g"), item);
    svg_number(g_string_append(out, "scale("), item->style.size / GLYPH_SIZE, 4);
    append_ink(g_string_append(out, ")\""), "fill", item->style.ink);
    g_string_append_c(out, '>');
    g_autoptr(GArray) glyphs =
        typesetter_glyphs(svg->rendering->typesetter, item->text, item->style.face);
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph glyph = g_array_index(glyphs, Glyph, i);
        append_id(out, "<use xlink:href=\"#", glyph_id(svg, glyph.outline), "\"");
        svg_attribute(out, "x", glyph.at.x);
        if (glyph.at.y != 0) {
            svg_attribute(out, "y", glyph.at.y);
        }
        g_string_append(out, "/>");
    }
    g_string_append(out, "</g>\n");
}

/* Where outlines are drawn, invisible text is stretched over them, for selecting and searching. */
static void add_text(SvgWriter *svg, const Item *item)
{
    GString *out = svg->body;
    if (!svg->rendering->text_alone) {
        add_outlines(svg, item);
    }
    append_placement(g_string_append(out, "<text"), item);
    svg_attribute(g_string_append_c(out, '"'), "font-size", item->style.size);
    if (svg->rendering->text_alone) {
        append_ink(
            g_string_append(out, item->style.face == FACE_BOLD ? " font-weight=\"600\"" : ""),
            "fill", item->style.ink);
    } else {
        svg_attribute(out, "textLength", item->turned ? item->box.height : item->box.width);
        g_string_append(out, " fill=\"#000\" fill-opacity=\"0\"");
    }
    g_autofree char *text = g_markup_escape_text(item->text, -1);
    g_string_append_printf(out, ">%s</text>\n", text);
}

/* The dark theme is a style sheet, since that works inside an <img>, where no script runs. */
static void add_dark_inks(GString *out)
{
    const Theme *dark = look_theme(&(Look){.theme = THEME_DARK});
    g_string_append(out, "<style>@media (prefers-color-scheme: dark) {\n");
    for (InkRole role = INK_BACKGROUND; role < INK_ROLE_COUNT; role++) {
        const char *name = ink_role_name(role);
        const Colour colour = theme_ink(dark, role).colour;
        g_string_append_printf(out, "#" PREFIX " .hp-%s-fill{fill:#%06x}\n", name, colour);
        g_string_append_printf(out, "#" PREFIX " .hp-%s-stroke{stroke:#%06x}\n", name, colour);
    }
    g_string_append(out, "#" PREFIX " .hp-background-fill{fill-opacity:1}\n}</style>\n");
}

static void begin_clip(SvgWriter *svg, Box box)
{
    svg->clip = box_on_pixels(box, svg->scene->zoom);
    append_id(svg->definitions, "<clipPath id=\"", ++svg->last_id, "\">");
    begin_rectangle(svg->definitions, svg->clip, 0);
    g_string_append(svg->definitions, "/></clipPath>\n");
    append_id(svg->body, "<g clip-path=\"url(#", svg->last_id, ")\">\n");
}

static void add_item(SvgWriter *svg, const Item *item)
{
    switch (item->kind) {
    case ITEM_AREA:
        begin_path(svg->body, item->points);
        end_filled(svg, item);
        break;
    case ITEM_LINE:
        begin_path(svg->body, item->points);
        end_stroked(svg->body, item->stroke);
        break;
    case ITEM_RULE:
        add_rule(svg->body, rule_on_pixels(item, svg->scene->zoom));
        break;
    case ITEM_TILE:
        begin_rectangle(svg->body, item->box, tile_radius(item->box));
        end_filled(svg, item);
        break;
    case ITEM_RING:
        add_ring(svg, item);
        break;
    case ITEM_TEXT:
        add_text(svg, item);
        break;
    case ITEM_CLIP:
        begin_clip(svg, item->box);
        break;
    case ITEM_UNCLIP:
        svg->clip = (Box){0, 0, svg->scene->width, svg->scene->height};
        g_string_append(svg->body, "</g>\n");
        break;
    }
}

/* Closes the open band's <g> and opens one for `band`, if they differ. No clip may begin or end
 * inside such a group. */
static void enter_band(SvgWriter *svg, const char *band)
{
    if (band == svg->band) {
        return;
    }
    g_string_append(svg->body, svg->band != NULL ? "</g>\n" : "");
    if (band != NULL) {
        g_autofree char *printable = text_printable(band);
        g_autofree char *key = text_abridge(printable, 200);
        g_autofree char *group = g_markup_printf_escaped("<g data-band=\"%s\">\n", key);
        g_string_append(svg->body, group);
        const char *tip = g_hash_table_lookup(svg->scene->tips, band);
        g_autofree char *title =
            tip != NULL ? g_markup_printf_escaped("<title>%s</title>\n", tip) : NULL;
        g_string_append(svg->body, text_or(title, ""));
    }
    svg->band = band;
}

static void add_scene(SvgWriter *svg)
{
    const Scene *scene = svg->scene;
    /* Under THEME_AUTO even a transparent scene has a background, which dark mode makes opaque: the
     * host page may stay white, and would hide the light text. */
    if (!scene->transparent || scene->follows_reader) {
        append_ink(g_string_append(svg->body, "<rect width=\"100%\" height=\"100%\""), "fill",
                   scene->background);
        g_string_append(svg->body, scene->transparent ? " fill-opacity=\"0\"/>\n" : "/>\n");
    }
    g_autofree char *family = text_printable(typesetter_family(svg->rendering->typesetter));
    g_autofree char *group = g_markup_printf_escaped(
        "<g transform=\"scale(%s)\" fill=\"none\" stroke-linejoin=\"round\" font-family=\"%s, "
        "Helvetica, Arial, sans-serif\">\n",
        show_decimal(scene->zoom, 6).text, family);
    g_string_append(svg->body, group);
    if (scene->follows_reader) {
        add_dark_inks(svg->definitions);
    }
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        enter_band(svg, item->band);
        add_item(svg, item);
    }
    enter_band(svg, NULL);
    g_string_append(svg->body, "</g>\n");
}

static char *heading_of(const Document *document)
{
    const Scene *scene = document->scenes->pdata[0];
    const Shown width = show_decimal(scene->width * scene->zoom, 2);
    const Shown height = show_decimal(scene->height * scene->zoom, 2);
    return g_markup_printf_escaped(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\" style=\"max-width:100%%;height:auto\" "
        "id=\"" PREFIX "\" role=\"img\" aria-labelledby=\"" PREFIX "-title " PREFIX "-desc\">\n"
        "<title id=\"" PREFIX "-title\">%s</title>\n<desc id=\"" PREFIX "-desc\">%s</desc>\n",
        width.text, height.text, width.text, height.text, document->title, document->description);
}

static void append_with_prefix(GString *out, const char *marked)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, marked, -1);
    for (const char *mark = NULL; (mark = strchr(marked, *PREFIX)) != NULL; marked = mark + 1) {
        g_string_append_len(out, marked, mark - marked);
        g_string_append_len(g_string_append_c(out, 'h'), digest, 7);
    }
    g_string_append(out, marked);
}

bool write_svg(GString *out, const Document *document, const Rendering *rendering,
               GError **error G_GNUC_UNUSED)
{
    const Scene *scene = document->scenes->pdata[0];
    g_autoptr(GString) definitions = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) glyph_ids = g_hash_table_new(NULL, NULL);
    add_scene(&(SvgWriter){scene, rendering, definitions, body, glyph_ids,
                           .clip = {0, 0, scene->width, scene->height}});
    g_autofree char *heading = heading_of(document);
    g_autofree char *marked = g_strconcat(heading, "<defs>\n", definitions->str, "</defs>\n",
                                          body->str, "</svg>\n", NULL);
    append_with_prefix(out, marked);
    return true;
}
