#include "base/lines.h"

char **lines_split(Bytes text)
{
    text = bytes_without_byte_order_mark(text);
    g_autofree char *valid =
        g_utf8_make_valid(text.size > 0 ? (const char *)text.data : "", (gssize)text.size);
    char **lines = g_strsplit(valid, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    return lines;
}
