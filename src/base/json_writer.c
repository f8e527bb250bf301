#include "base/json_writer.h"

#include "base/text.h"
#include "base/units.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MAX_INDENT = 16 }; /* in spaces; capped since a tree of stacks can nest 500 deep */

static void new_line(JsonWriter *writer)
{
    if (!writer->one_line) {
        g_string_append_printf(writer->out, "\n%*s", MIN(2 * writer->depth, MAX_INDENT), "");
    }
}

static GString *begin_value(JsonWriter *writer, const char *name)
{
    if (writer->depth > 0) {
        g_string_append(writer->out, writer->after_value ? "," : "");
        new_line(writer);
    }
    if (name != NULL) {
        g_string_append(g_string_append(g_string_append_c(writer->out, '"'), name),
                        writer->one_line ? "\":" : "\": ");
    }
    writer->after_value = true;
    return writer->out;
}

void put_open(JsonWriter *writer, const char *name, char bracket)
{
    g_string_append_c(begin_value(writer, name), bracket);
    writer->depth++;
    writer->after_value = false;
}

void put_close(JsonWriter *writer, char bracket)
{
    writer->depth--;
    if (writer->after_value) {
        new_line(writer);
    }
    g_string_append_c(writer->out, bracket);
    writer->after_value = true;
}

void put_string(JsonWriter *writer, const char *name, const char *text)
{
    const char *plain = text_or(text, "");
    while (*plain >= ' ' && *plain < 127 && *plain != '"' && *plain != '\\') {
        plain++;
    }
    if (text != NULL && *plain == '\0') { /* nearly always, and several times quicker */
        g_string_append_c(g_string_append(g_string_append_c(begin_value(writer, name), '"'), text),
                          '"');
        return;
    }
    json_t *string = json_string(text); /* NULL for NULL, or for invalid UTF-8 */
    g_autofree char *escaped = string != NULL ? json_dumps(string, JSON_ENCODE_ANY) : NULL;
    g_string_append(begin_value(writer, name), text_or(escaped, "null"));
    json_decref(string);
}

void put_bool(JsonWriter *writer, const char *name, bool value)
{
    g_string_append(begin_value(writer, name), value ? "true" : "false");
}

void put_count(JsonWriter *writer, const char *name, uint64_t value)
{
    text_append_count(begin_value(writer, name), value);
}

void put_signed(JsonWriter *writer, const char *name, int64_t value)
{
    text_append_count(g_string_append(begin_value(writer, name), value < 0 ? "-" : ""),
                      (uint64_t)ABS(value));
}

void put_number(JsonWriter *writer, const char *name, double value, int decimals)
{
    const Shown number = isnan(value) ? (Shown){"null"} : show_decimal(value, decimals);
    g_string_append(begin_value(writer, name), strcmp(number.text, "-0") == 0 ? "0" : number.text);
}

void put_strings(JsonWriter *writer, const char *name, const GPtrArray *strings)
{
    put_open(writer, name, '[');
    for (guint i = 0; i < strings->len; i++) {
        put_string(writer, NULL, strings->pdata[i]);
    }
    put_close(writer, ']');
}

void put_counts(JsonWriter *writer, const char *name, const uint64_t *values, size_t count)
{
    GString *out = g_string_append_c(begin_value(writer, name), '[');
    for (size_t i = 0; i < count; i++) {
        text_append_count(i > 0 ? g_string_append_c(out, ',') : out, values[i]);
    }
    g_string_append_c(out, ']');
}

void put_numbers(JsonWriter *writer, const char *name, const double *values, size_t count)
{
    GString *out = g_string_append_c(begin_value(writer, name), '[');
    for (size_t i = 0; i < count; i++) {
        g_string_append(i > 0 ? g_string_append_c(out, ',') : out, show_decimal(values[i], 9).text);
    }
    g_string_append_c(out, ']');
}
