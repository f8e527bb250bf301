#include "formats/hp/aux_file.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/units.h"

#include <string.h>

void aux_file_free(AuxFile *aux)
{
    g_hash_table_unref(aux->order);
    g_hash_table_unref(aux->shades);
    g_free(aux);
}

static bool parse_value(char *word, double *value)
{
    const char *rest = parse_number(g_strdelimit(word, ",", '.'), value);
    return rest != NULL && *rest == '\0' && *value <= (double)LIMIT_TOTAL;
}

/* Returns how many of the words made a statement, or 0 if they do not. */
static guint parse_statement(AuxFile *aux, char **words, guint count)
{
    double value = 0;
    if (count >= 2 && strcmp(words[0], "X_RANGE") == 0) {
        return parse_value(words[1], &aux->x_range) ? 2 : 0;
    }
    if (count >= 2 && strcmp(words[0], "Y_RANGE") == 0) {
        return parse_value(words[1], &aux->y_range) ? 2 : 0;
    }
    if (count < 3 || !parse_value(words[2], &value)) {
        return 0;
    }
    if (strcmp(words[0], "ORDER") == 0 && value <= G_MAXINT) {
        g_hash_table_insert(aux->order, g_strdup(words[1]), GUINT_TO_POINTER((guint)value));
        return 3;
    }
    if (strcmp(words[0], "SHADE") == 0) {
        g_hash_table_insert(aux->shades, g_strdup(words[1]), g_memdup2(&value, sizeof value));
        return 3;
    }
    return 0;
}

AuxFile *aux_file_parse(Bytes text, GError **error)
{
    g_autoptr(AuxFile) aux = g_new0(AuxFile, 1);
    aux->order = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    aux->shades = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = lines_split(text);
    g_autoptr(GRegex) blanks = g_regex_new("[ \t]+", G_REGEX_RAW, 0, NULL);
    for (size_t line = 0; lines[line] != NULL; line++) {
        g_auto(GStrv) words = g_regex_split(blanks, lines[line], 0);
        const guint count = g_strv_length(words);
        for (guint at = 0, used = 0; at < count; at += used) {
            used = parse_statement(aux, words + at, count - at);
            if (used == 0) {
                error_set(
                    error, ERROR_INPUT,
                    "line %zu is not X_RANGE N, Y_RANGE N, ORDER NAME N or SHADE NAME N; correct "
                    "it, or leave out -p",
                    line + 1);
                return NULL;
            }
        }
    }
    return g_steal_pointer(&aux);
}

char *aux_file_name(const char *name)
{
    return g_strdelimit(text_printable(text_or(name, "_")), " ", '_');
}

GString *aux_file_write(double x_range, double y_range, const AuxBand *bands, size_t count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "X_RANGE %.2f\nY_RANGE %.2f\n", x_range, y_range);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = aux_file_name(bands[i].name);
        g_string_append_printf(text, "ORDER %s %zu\n", name, i + 1);
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = aux_file_name(bands[i].name);
        g_string_append_printf(text, "SHADE %s %.2f\n", name, bands[i].shade);
    }
    return text;
}
