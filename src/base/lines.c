#include "base/lines.h"

char **lines_split(Bytes text)
{
    text = bytes_without_byte_order_mark(text);
    g_autofree char *valid =
        g_utf8_make_valid(text.size > 0 ? (const char *)text.data : "", (gssize)text.size);
    /* Without G_REGEX_RAW, each match would validate all the text as UTF-8 again. */
    char **lines = g_regex_split_simple("\r\n?|\n", valid, G_REGEX_RAW, 0);
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    return lines;
}
