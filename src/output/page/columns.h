/* Writes JSON in which long lists of whole numbers are packed apart. run.js reads the result. */
#pragma once

#include "base/json_writer.h"

typedef struct {
    JsonWriter json;
    GString *packed;
} ColumnWriter;

/* Opens the outermost object. */
ColumnWriter columns_begin(void);
/* Closes it, and returns the JSON, a zero byte, and the packed numbers of each column in turn. */
GBytes *columns_finish(ColumnWriter *writer);

/* Writes a member that stands for the `count` values. */
void put_column(ColumnWriter *writer, const char *name, const uint64_t *values, size_t count);
/* Likewise for the uint64_t at `offset` in each element of `array`. */
void put_member_column(ColumnWriter *writer, const char *name, const GArray *array, size_t offset);
