#include "render/svg.h"

#include <math.h>
#include <string.h>

/* Stands for the id prefix until the content, and so the prefix, is known. */
static const char PREFIX_MARK = '\x01';

typedef struct {
    GString *out;
    GHashTable *ids; /* cairo's name to 1 + ours: cairo's depend on what else the process drew */
} Rewriter;

static void append_id(Rewriter *rewriter, const char *name, size_t length)
{
    char *key = g_strndup(name, length);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(rewriter->ids, key));
    if (number == 0) {
        number = g_hash_table_size(rewriter->ids) + 1;
    }
    g_hash_table_insert(rewriter->ids, key, GUINT_TO_POINTER(number));
    g_string_append_c(rewriter->out, PREFIX_MARK);
    for (; number > 0; number /= 26) {
        g_string_append_c(rewriter->out, (char)('a' + number % 26));
    }
}

/* Cairo prints plain decimals. Returns the end of the one at `text`, now rounded and copied. */
static const char *append_rounded(GString *out, const char *text, int decimals)
{
    const bool negative = *text == '-';
    uint64_t scaled = 0;
    int places = -1; /* after the point */
    for (text += negative; g_ascii_isdigit(*text) || *text == '.'; text++) {
        if (*text == '.') {
            places = 0;
        } else if (places < decimals) {
            scaled = 10 * scaled + (uint64_t)(*text - '0');
            places += places >= 0;
        } else if (places++ == decimals) {
            scaled += *text >= '5';
        }
    }
    for (places = CLAMP(places, 0, decimals); places > 0 && scaled % 10 == 0; places--) {
        scaled /= 10;
    }
    char digits[32];
    size_t start = sizeof digits;
    const bool zero = scaled == 0;
    for (int i = 0; scaled > 0 || i <= places; i++, scaled /= 10) {
        if (i == places && places > 0) {
            digits[--start] = '.';
        }
        digits[--start] = (char)('0' + scaled % 10);
    }
    if (negative && !zero) {
        digits[--start] = '-';
    }
    g_string_append_len(out, digits + start, (gssize)(sizeof digits - start));
    return text;
}

/* A long path is a series, for which a tenth of a px will do. A repeated L can be left out. */
static const char *append_path(GString *out, const char *at)
{
    const int decimals = strcspn(at, "\"") > 4000 ? 1 : 2;
    char command = 0;
    bool after_number = false;
    while (*at != '"') {
        if (g_ascii_isdigit(*at) || *at == '-') {
            at = append_rounded(after_number ? g_string_append_c(out, ' ') : out, at, decimals);
            after_number = true;
            continue;
        }
        if (*at != ' ' && !(*at == 'L' && command == 'L')) {
            command = *at;
            g_string_append_c(out, command);
            after_number = false;
        }
        at++;
    }
    return at;
}

/* "rgb(100%,50%,0%)" */
static const char *append_colour(GString *out, const char *at)
{
    g_string_append_c(out, '#');
    at += strlen("rgb");
    for (int i = 0; i < 3; i++) {
        char *end = NULL;
        g_string_append_printf(out, "%02lx", lround(2.55 * g_ascii_strtod(at + 1, &end)));
        at = end + 1;
    }
    return at + 1;
}

static bool copy_prefix(Rewriter *rewriter, const char **at, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (strncmp(*at, prefix, length) != 0) {
        return false;
    }
    g_string_append_len(rewriter->out, prefix, (gssize)length);
    *at += length;
    return true;
}

static const char *rewrite_next(Rewriter *rewriter, const char *at)
{
    GString *out = rewriter->out;
    if (copy_prefix(rewriter, &at, " d=\"")) {
        return append_path(out, at);
    }
    if (copy_prefix(rewriter, &at, " x=\"") || copy_prefix(rewriter, &at, " y=\"")) {
        return append_rounded(out, at, 2);
    }
    if (copy_prefix(rewriter, &at, " id=\"") || copy_prefix(rewriter, &at, "href=\"#") ||
        copy_prefix(rewriter, &at, "url(#")) {
        const size_t length = strcspn(at, "\")");
        append_id(rewriter, at, length);
        return at + length;
    }
    if (strncmp(at, "rgb(", 4) == 0) {
        return append_colour(out, at);
    }
    if (*at == '\n') {
        g_string_append_c(out, '\n');
        return at + 1 + strspn(at + 1, " ");
    }
    const size_t plain = 1 + strcspn(at + 1, " hur\n");
    g_string_append_len(out, at, (gssize)plain);
    return at + plain;
}

GString *svg_polish(const char *cairo_svg, const Document *document)
{
    const Scene *scene = document->scenes->pdata[0];
    const Shown width = show_decimal(scene->width * scene->zoom, 2);
    const Shown height = show_decimal(scene->height * scene->zoom, 2);
    g_autofree char *head = g_markup_printf_escaped(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\" style=\"max-width:100%%;height:auto\" "
        "role=\"img\" aria-labelledby=\"\x01-title \x01-desc\">\n"
        "<title id=\"\x01-title\">%s</title>\n<desc id=\"\x01-desc\">%s</desc>",
        width.text, height.text, width.text, height.text, document->title, document->description);
    g_autoptr(GString) marked = g_string_new(head);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Rewriter rewriter = {marked, ids};
    for (const char *at = strchr(strstr(cairo_svg, "<svg"), '>') + 1; *at != '\0';) {
        at = rewrite_next(&rewriter, at);
    }

    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, marked->str, -1);
    GString *svg = g_string_sized_new(marked->len + marked->len / 4);
    const char *at = marked->str;
    for (const char *mark = NULL; (mark = strchr(at, PREFIX_MARK)) != NULL; at = mark + 1) {
        g_string_append_len(g_string_append_c(g_string_append_len(svg, at, mark - at), 'h'), digest,
                            7);
    }
    return g_string_append(svg, at);
}
