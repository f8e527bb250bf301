/* Rows of words and figures for people to read, in no particular medium. */
#pragma once

#include <glib.h>

typedef struct {
    GString *alignment; /* an 'l' or an 'r' for each column */
    GPtrArray *cells;   /* of printable text, row by row; the first row has the headings */
} Table;

/* An empty list of Table. */
GPtrArray *tables_new(void);
/* Adds an empty table, which the list owns. Give it all its columns before any cells. */
Table *tables_add(GPtrArray *tables);
void table_column(Table *table, char alignment, const char *heading);
/* Adds a column for each letter of `alignment`, with the matching entry of `headings`. */
void table_columns(Table *table, const char *alignment, const char *const *headings);
/* Appends the next cell. NULL gives an empty cell, and a long text is abridged. */
void table_cell(Table *table, const char *text);
/* Like table_cell, but allows twice the length: for a sentence in a narrow table's last column. */
void table_wide_cell(Table *table, const char *text);
