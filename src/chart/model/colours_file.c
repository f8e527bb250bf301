#include "chart/model/colours_file.h"

#include "base/lines.h"

#include <string.h>

enum { COLOUR_DIGITS = 6 };

static bool parse_line(const char *line, TakeColour take, void *context)
{
    if (line[0] == '\0' || (line[0] == '#' && (line[1] == '\0' || g_ascii_isspace(line[1])))) {
        return true;
    }
    if (line[0] != '#' || strspn(line + 1, "0123456789abcdefABCDEF") != COLOUR_DIGITS ||
        !g_ascii_isspace(line[1 + COLOUR_DIGITS])) {
        return false;
    }
    take(context, line + 1 + COLOUR_DIGITS, (Colour)g_ascii_strtoull(line + 1, NULL, 16));
    return true;
}

GString *colours_file_parse(Bytes text, TakeColour take, void *context, GError **error)
{
    g_auto(GStrv) lines = lines_split(text);
    for (size_t i = 0; lines[i] != NULL; i++) {
        if (!parse_line(lines[i], take, context)) {
            error_set(error, ERROR_INPUT,
                      "line %zu is not a colour and a band's key; write it like \"#3a6bd0 "
                      "Main.main\", or begin a comment with \"# \"",
                      i + 1);
            return NULL;
        }
    }
    return text.size > 0
               ? g_string_new_len((const char *)text.data, (gssize)text.size)
               : g_string_new("# hp2chart colours: a colour and a band's key on each line.\n");
}

static const char *line_end_in(const GString *text)
{
    const char *end = text->str + strcspn(text->str, "\r\n");
    if (*end != '\r') {
        return "\n";
    }
    return end[1] == '\n' ? "\r\n" : "\r";
}

void colours_file_append(GString *text, const char *key, Colour colour)
{
    const char *newline = line_end_in(text);
    if (strchr("\r\n", text->str[text->len - 1]) == NULL) {
        g_string_append(text, newline);
    }
    g_string_append_printf(text, "#%06x %s%s", colour, key, newline);
}
