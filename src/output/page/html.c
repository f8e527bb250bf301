#include "output/page/html.h"

#include "output/page/assets.h"
#include "output/svg.h"

#include <string.h>
#include <zlib.h>

enum { SPARE_COLOURS = 80, MAX_OUTLINED_SCENES = 12, SHA256_BYTES = 32 };

static void append_text(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(g_string_append(g_string_append(out, before), escaped), after);
}

static void append_inks(GString *out, ThemeKind kind)
{
    Ink inks[THEME_INKS];
    theme_list(look_theme(&(Look){.theme = kind}), inks);
    g_string_append_printf(out, ":root{color-scheme:%s;", THEME_NAMES[kind]);
    for (size_t i = 0; i < THEME_INKS; i++) {
        g_string_append_printf(out, "--%s:#%06x;", ink_role_name(inks[i].role), inks[i].colour);
    }
    g_string_append(out, "}\n");
}

/* The policy lets this one script run, and nothing be loaded. */
static void append_head(GString *out, const PageContent *content, const char *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t digest[SHA256_BYTES];
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    g_autofree char *hash = g_base64_encode(digest, sizeof digest);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src "
        "'sha256-%s' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; base-uri 'none'; form-action "
        "'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
        hash);
    if (content->refresh > 0) {
        g_string_append_printf(
            out, "<noscript><meta http-equiv=\"refresh\" content=\"%.0f\"></noscript>\n",
            MAX(content->refresh, 1));
    }
    append_text(out, "<title>", content->title, "</title>\n<style>\n");
    append_inks(out, THEME_LIGHT);
    append_inks(g_string_append(out, "@media (prefers-color-scheme: dark){"), THEME_DARK);
    g_string_append_printf(out, "}\n%s</style>\n</head>\n", PAGE_STYLE);
}

static void append_table(GString *out, const Table *table)
{
    const size_t columns = table->alignment->len;
    g_string_append(out, "<div class=\"scrolls\" tabindex=\"0\"><table>\n");
    for (size_t i = 0; columns > 0 && i < table->cells->len; i++) {
        const char *tag = i < columns ? "th" : "td";
        const bool failed = g_str_equal(table->cells->pdata[i], "FAILED");
        g_string_append_printf(out, "%s<%s%s>", i % columns == 0 ? "<tr>" : "", tag,
                               table->alignment->str[i % columns] == 'r' ? " class=\"r\"" : "");
        append_text(out, failed ? "<b class=\"alert\">" : "", table->cells->pdata[i],
                    failed ? "</b>" : "");
        g_string_append_printf(out, "</%s>%s", tag, (i + 1) % columns == 0 ? "</tr>\n" : "");
    }
    g_string_append(out, "</table></div>\n");
}

static void append_tables(GString *out, const GPtrArray *tables)
{
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        if (table->cells->len > table->alignment->len) {
            append_table(out, table);
        }
    }
}

static void append_scene(GString *out, const Document *document, guint index,
                         const Rendering *rendering)
{
    Scene *scene = document->scenes->pdata[index];
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, scene);
    Rendering lighter = *rendering;
    lighter.text_alone = document->scenes->len > MAX_OUTLINED_SCENES;
    write_svg(out,
              &(Document){alone, scene->bookmark != NULL ? scene->bookmark : document->title,
                          index == 0 ? document->description : document->title, -1},
              &lighter, NULL);
}

static void append_sections(GString *out, const Document *document, const Rendering *rendering)
{
    const GArray *sections = rendering->page->sections;
    for (guint i = 0, scene = 0; i < sections->len; i++) {
        const PageSection *section = &g_array_index(sections, PageSection, i);
        g_autoptr(GString) options = g_string_new(NULL);
        JsonWriter json = {.out = options, .one_line = true};
        put_open(&json, NULL, '[');
        for (guint at = 0; at < section->options->len; at++) {
            put_string(&json, NULL, section->options->pdata[at]);
        }
        put_close(&json, ']');
        g_string_append_printf(out, "<section id=\"tab-%s\" aria-label=\"%s\"", section->name,
                               section->name);
        append_text(out, " data-options=\"", options->str, "\">\n");
        if (section->tables_first) {
            append_tables(out, section->tables);
        }
        for (size_t at = 0; at < section->scenes; at++) {
            append_scene(out, document, scene++, rendering);
        }
        if (!section->tables_first) {
            append_tables(out, section->tables);
        }
        g_string_append(out, "</section>\n");
    }
}

/* The bands of the first scene lend their colours. No "<" is left to end the element. */
static void append_settings(GString *out, const Scene *scene, double refresh)
{
    g_autoptr(GString) text = g_string_new(NULL);
    JsonWriter json = {.out = text, .one_line = true};
    put_open(&json, NULL, '{');
    put_number(&json, "refresh", refresh, 3);
    put_open(&json, "given", '[');
    for (guint i = 0; i < scene->items->len; i++) {
        const Item *item = &g_array_index(scene->items, Item, i);
        const Ink ink = item->kind == ITEM_AREA ? item->paint.ink : item->stroke.ink;
        if (item->band != NULL && item->points != NULL && ink.role == INK_DATA) {
            put_open(&json, NULL, '[');
            put_string(&json, NULL, item->band);
            put_string(&json, NULL, shown("#%06x", ink.colour & 0xFFFFFF).text);
            put_close(&json, ']');
        }
    }
    put_close(&json, ']');
    put_open(&json, "spare", '[');
    for (guint slot = 0; slot < SPARE_COLOURS; slot++) {
        put_string(&json, NULL, shown("#%06x", colour_in_slot(slot)).text);
    }
    put_close(&json, ']');
    put_close(&json, '}');
    g_string_replace(text, "<", "\\u003c", 0);
    g_string_append_printf(out, "<script id=\"settings\" type=\"application/json\">%s</script>\n",
                           text->str);
}

static void append_bytes(GString *out, const char *id, const uint8_t *bytes, size_t size)
{
    g_autofree char *base64 = g_base64_encode(bytes, size);
    g_string_append_printf(out, "<script id=\"%s\" type=\"application/octet-stream\">", id);
    g_string_append(g_string_append(out, base64), "</script>\n");
}

static bool append_data(GString *out, const GString *data, GError **error)
{
    uLongf size = compressBound(data->len);
    g_autofree Bytef *packed = g_malloc(size);
    if (compress2(packed, &size, (const Bytef *)data->str, data->len, Z_BEST_SPEED) != Z_OK) {
        return error_set(error, ERROR_OUTPUT, "cannot compress its data; free some memory");
    }
    append_bytes(out, "profile", packed, size);
    append_bytes(out, "leak-rule", LEAK_RULE, LEAK_RULE_SIZE);
    return true;
}

bool write_html(GString *out, const Document *document, const Rendering *rendering, GError **error)
{
    const PageContent *content = rendering->page;
    const bool explores = content->data != NULL;
    g_autofree char *script =
        g_strconcat(explores ? (const char *)D3_SCRIPT : "", ";\n(() => {\n'use strict';\n",
                    PAGE_SCRIPT, "})();\n", NULL);
    append_head(out, content, script);
    append_text(out, "<body>\n<header>\n<h1>", content->title, "</h1>\n");
    for (guint i = 0; i < content->remarks->len; i++) {
        const Paragraph *remark = paragraph_at(content->remarks, i);
        append_text(out, remark->alarming ? "<p class=\"alert\">" : "<p class=\"muted\">",
                    remark->text, "</p>\n");
    }
    g_string_append(out, "</header>\n<main>\n<nav id=\"tabs\" aria-label=\"Charts\"></nav>\n");
    append_sections(out, document, rendering);
    append_text(out, "</main>\n<footer>\n<p>", content->footer, "</p>\n");
    if (explores) {
        g_autofree char *licence = g_markup_escape_text((const char *)D3_LICENCE, -1);
        g_string_append_printf(out,
                               "<details><summary>Made by hp2chart, with D3 by Mike "
                               "Bostock</summary><pre>%s</pre></details>\n",
                               licence);
    }
    append_settings(g_string_append(out, "</footer>\n"), document->scenes->pdata[0],
                    content->refresh);
    if (explores && !append_data(out, content->data, error)) {
        return false;
    }
    g_string_append(g_string_append(g_string_append(out, "<script>"), script),
                    "</script>\n</body>\n</html>\n");
    return true;
}
