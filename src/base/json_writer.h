/* Writes JSON as it goes, so that a million censuses never exist as a tree of objects. Members are
 * indented, and arrays of numbers stay on one line. A `name` is NULL inside an array. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GString *out;
    int depth;
    bool after_value;
    bool one_line;
} JsonWriter;

/* put_open takes '{' or '[', and put_close takes the matching '}' or ']'. */
void put_open(JsonWriter *writer, const char *name, char bracket);
void put_close(JsonWriter *writer, char bracket);

/* NULL becomes null. */
void put_string(JsonWriter *writer, const char *name, const char *text);
void put_bool(JsonWriter *writer, const char *name, bool value);
void put_count(JsonWriter *writer, const char *name, uint64_t value);
void put_signed(JsonWriter *writer, const char *name, int64_t value);
/* NaN becomes null. */
void put_number(JsonWriter *writer, const char *name, double value, int decimals);
/* Writes an array of char * as a JSON array. */
void put_strings(JsonWriter *writer, const char *name, const GPtrArray *strings);
void put_counts(JsonWriter *writer, const char *name, const uint64_t *values, size_t count);
void put_numbers(JsonWriter *writer, const char *name, const double *values, size_t count);
