#include "output/page/html.h"

#include "output/page/assets.h"
#include "output/svg.h"

#include <libdeflate.h>

enum { COMPRESSION_LEVEL = 4, SHA256_BYTES = 32 };

static void append_text(GString *out, const char *before, const char *text, const char *after)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(g_string_append(g_string_append(out, before), escaped), after);
}

static void append_inks(GString *out, ThemeKind kind)
{
    const Theme *theme = look_theme(&(Look){.theme = kind});
    g_string_append_printf(out, ":root{color-scheme:%s;", THEME_NAMES[kind]);
    for (InkRole role = INK_BACKGROUND; role < INK_ROLE_COUNT; role++) {
        g_string_append_printf(out, "--%s:#%06x;", ink_role_name(role),
                               theme_ink(theme, role).colour);
    }
    g_string_append(out, "}\n");
}

static void append_font(GString *out, int weight, const uint8_t *bytes, size_t size)
{
    g_autofree char *base64 = g_base64_encode(bytes, size);
    g_string_append_printf(
        out, "@font-face{font-family:Inter;font-weight:%d;src:url(data:font/woff2;base64,%s)}\n",
        weight, base64);
}

/* The content security policy lets only `script` run, and lets nothing be loaded. */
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
        "'sha256-%s' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; base-uri "
        "'none'; form-action "
        "'none'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
        hash);
    if (content->refresh > 0) {
        g_string_append_printf(
            out, "<noscript><meta http-equiv=\"refresh\" content=\"%.0f\"></noscript>\n",
            MAX(content->refresh, 1));
    }
    append_text(out, "<title>", text_or(content->title, "hp2chart"), "</title>\n<style>\n");
    append_inks(out, content->theme == THEME_DARK ? THEME_DARK : THEME_LIGHT);
    if (content->theme == THEME_AUTO) {
        append_inks(g_string_append(out, "@media (prefers-color-scheme: dark){"), THEME_DARK);
        g_string_append(out, "}\n");
    }
    append_font(out, 400, REGULAR_FONT, REGULAR_FONT_SIZE);
    append_font(out, 600, BOLD_FONT, BOLD_FONT_SIZE);
    g_string_append_printf(out, "%s</style>\n</head>\n", PAGE_STYLE);
}

static void append_table(GString *out, const Table *table)
{
    const size_t columns = table->alignment->len;
    if (table->cells->len <= columns) {
        return;
    }
    g_string_append(out, "<div class=\"listing\"><div class=\"scrolls\" tabindex=\"0\"><table>\n");
    for (size_t i = 0; columns > 0 && i < table->cells->len; i++) {
        const char *tag = i < columns ? "th" : "td";
        const bool failed = g_str_equal(table->cells->pdata[i], "FAILED");
        g_string_append_printf(out, "%s<%s%s>", i % columns == 0 ? "<tr>" : "", tag,
                               table->alignment->str[i % columns] == 'r' ? " class=\"r\"" : "");
        append_text(out, failed ? "<b class=\"alert\">" : "", table->cells->pdata[i],
                    failed ? "</b>" : "");
        g_string_append_printf(out, "</%s>%s", tag, (i + 1) % columns == 0 ? "</tr>\n" : "");
    }
    g_string_append(out, "</table></div></div>\n");
}

/* The page embeds the font, so the scene's text needs no outlines. */
static void append_scene(GString *out, const Document *document, guint index,
                         const Rendering *rendering)
{
    Scene *scene = document->scenes->pdata[index];
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, scene);
    Rendering lighter = *rendering;
    lighter.text_alone = true;
    write_svg(out,
              &(Document){alone, scene->bookmark != NULL ? scene->bookmark : document->title,
                          index == 0 ? document->description : document->title, -1},
              &lighter, NULL);
}

/* A piece of evidence says which tab shows it, and for a tree of holders which row. */
static void append_finding(GString *out, const Paragraph *finding)
{
    append_text(out, "<dt>", finding->lead, "</dt>");
    g_string_append(out, finding->alarming ? "<dd class=\"alert\"" : "<dd");
    if (finding->exhibit.number > 0) {
        g_string_append_printf(out, " data-tab=\"%s\"", exhibit_tab(finding->exhibit).text);
    }
    if (finding->exhibit.row != NULL) {
        append_text(out, " data-row=\"", finding->exhibit.row, "\"");
    }
    append_text(out, ">", finding->text, "</dd>\n");
}

static void append_findings(GString *out, const Paragraphs *findings)
{
    g_string_append(out, findings->len > 0 ? "<dl class=\"findings\">\n" : "");
    for (guint i = 0; i < findings->len; i++) {
        append_finding(out, paragraph_at(findings, i));
    }
    g_string_append(out, findings->len > 0 ? "</dl>\n" : "");
}

static void append_words(GString *out, const PageSection *section)
{
    const guint redrawn = section->first_table_redrawn && section->tables->len > 0;
    g_string_append(out, "<div class=\"settled\">\n");
    if (section->scope != NULL && section->findings->len + section->tables->len > redrawn) {
        append_text(out, "<h2 class=\"scope\">", section->scope, "</h2>\n");
    }
    append_findings(out, section->findings);
    for (guint i = 0; i < section->tables->len; i++) {
        g_string_append(out, i < redrawn ? "<noscript>" : "");
        append_table(out, section->tables->pdata[i]);
        g_string_append(out, i < redrawn ? "</noscript>\n" : "");
    }
    g_string_append(out, "</div>\n");
}

/* The script draws its own charts, so a browser that runs it need not parse the pictures. */
static void append_sections(GString *out, const Document *document, const Rendering *rendering)
{
    const GArray *sections = rendering->page->sections;
    for (guint i = 0, scene = 0; i < sections->len; i++) {
        const PageSection *section = &g_array_index(sections, PageSection, i);
        const bool redrawn = section->plots->len > 0 || section->json != NULL;
        g_string_append_printf(out, "<section id=\"tab-%s\" aria-label=\"%s\"%s>\n", section->name,
                               section->name, section->words_first ? " class=\"words-first\"" : "");
        if (section->words_first) {
            append_words(out, section);
        }
        g_string_append(out, redrawn ? "<noscript>" : "");
        for (size_t at = 0; at < section->scenes; at++) {
            append_scene(out, document, scene++, rendering);
        }
        g_string_append(out, redrawn ? "</noscript>\n" : "");
        if (!section->words_first) {
            append_words(out, section);
        }
        g_string_append(out, "</section>\n");
    }
}

static void append_bytes(GString *out, const char *id, const uint8_t *bytes, size_t size)
{
    g_autofree char *base64 = g_base64_encode(bytes, size);
    g_string_append_printf(out, "<script id=\"%s\" type=\"application/octet-stream\">", id);
    g_string_append(g_string_append(out, base64), "</script>\n");
}

static bool append_data(GString *out, const char *id, Bytes data, GError **error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t most = libdeflate_zlib_compress_bound(NULL, data.size);
    g_autofree uint8_t *packed = g_malloc(most);
    const size_t size = compressor != NULL ? libdeflate_zlib_compress(compressor, data.data,
                                                                      data.size, packed, most)
                                           : 0;
    libdeflate_free_compressor(compressor);
    if (size == 0) {
        return error_set(error, ERROR_OUTPUT, "cannot compress its data; free some memory");
    }
    append_bytes(out, id, packed, size);
    return true;
}

static bool append_runs(GString *out, const GPtrArray *runs, GError **error)
{
    for (guint i = 0; i < runs->len; i++) {
        gsize size = 0;
        const uint8_t *data = g_bytes_get_data(runs->pdata[i], &size);
        if (!append_data(out, shown("run-%u", i).text, (Bytes){data, size}, error)) {
            return false;
        }
    }
    return true;
}

static void append_missing(GString *out, const Paragraphs *missing)
{
    if (missing->len > 0) {
        g_string_append(
            out, "<details id=\"missing\"><summary>Charts that this input cannot give</summary>\n");
        append_findings(out, missing);
        g_string_append(out, "</details>\n");
    }
}

static void append_header(GString *out, const PageContent *content)
{
    g_string_append(out, "<body>\n<header>\n");
    if (text_present(content->title)) {
        append_text(out, "<h1>", content->title, "</h1>\n");
    }
    if (text_present(content->subtitle)) {
        append_text(out, "<p class=\"muted\">", content->subtitle, "</p>\n");
    }
    if (content->scope != NULL && content->leads->len > 0) {
        append_text(out, "<p class=\"scope\">", content->scope, "</p>\n");
    }
    for (guint i = 0; i < content->leads->len; i++) {
        const Paragraph *remark = paragraph_at(content->leads, i);
        append_text(out, remark->alarming ? "<p class=\"alert\">" : "<p>", remark->text, "</p>\n");
    }
    g_string_append(out, "</header>\n");
}

bool write_html(GString *out, const Document *document, const Rendering *rendering, GError **error)
{
    const PageContent *content = rendering->page;
    g_autofree char *script = g_strconcat((const char *)D3_SCRIPT, ";\n(() => {\n'use strict';\n",
                                          PAGE_SCRIPT, "})();\n", NULL);
    g_autofree char *licence = g_markup_escape_text((const char *)D3_LICENCE, -1);
    append_head(out, content, script);
    append_header(out, content);
    g_string_append(out, "<main>\n<nav id=\"tabs\" aria-label=\"Charts\"></nav>\n");
    append_missing(out, content->missing);
    append_sections(out, document, rendering);
    append_text(out, "</main>\n<footer>\n<p>", content->footer, "</p>\n");
    g_string_append_printf(out,
                           "<details><summary>Made by hp2chart, with D3 by Mike Bostock and the "
                           "Inter typeface</summary>"
                           "<p>Inter is by the Inter Project Authors, under the SIL Open Font "
                           "License 1.1.</p><pre>%s</pre></details>\n</footer>\n",
                           licence);
    if (!append_data(out, "plots", bytes_in(content->plots), error) ||
        !append_runs(out, content->runs, error)) {
        return false;
    }
    append_bytes(out, "leak-rule", LEAK_RULE, LEAK_RULE_SIZE);
    g_string_append(g_string_append(g_string_append(out, "<script>"), script),
                    "</script>\n</body>\n</html>\n");
    return true;
}
