#include "base/lines.h"

char **lines_split(Bytes text)
{
    g_autofree char *valid =
        g_utf8_make_valid(text.size > 0 ? (const char *)text.data : "", (gssize)text.size);
    char **lines = g_strsplit(valid + (g_str_has_prefix(valid, "\xEF\xBB\xBF") ? 3 : 0), "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
    }
    return lines;
}
