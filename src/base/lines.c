#include "base/lines.h"

char **lines_split(Bytes text)
{
    text = bytes_without_byte_order_mark(text);
    g_autofree char *valid =
        g_utf8_make_valid(text.size > 0 ? (const char *)text.data : "", (gssize)text.size);
    char **lines = g_regex_split_simple("\r\n?|\n", valid, 0, 0);
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    return lines;
}
