#include "base/table.h"

#include "base/text.h"

enum { CELL_CHARACTERS = 72 };

static void free_table(void *pointer)
{
    Table *table = pointer;
    g_string_free(table->alignment, TRUE);
    g_ptr_array_unref(table->cells);
    g_free(table);
}

GPtrArray *tables_new(void)
{
    return g_ptr_array_new_with_free_func(free_table);
}

Table *tables_add(GPtrArray *tables)
{
    Table *table = g_new(Table, 1);
    *table = (Table){g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(tables, table);
    return table;
}

void table_column(Table *table, char alignment, const char *heading)
{
    g_string_append_c(table->alignment, alignment);
    table_cell(table, heading);
}

void table_columns(Table *table, const char *alignment, const char *const *headings)
{
    for (size_t i = 0; alignment[i] != '\0'; i++) {
        table_column(table, alignment[i], headings[i]);
    }
}

static void add_cell(Table *table, const char *text, size_t characters)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    g_ptr_array_add(table->cells, text_abridge(printable, characters));
}

void table_cell(Table *table, const char *text)
{
    add_cell(table, text, CELL_CHARACTERS);
}

void table_wide_cell(Table *table, const char *text)
{
    add_cell(table, text, (size_t)2 * CELL_CHARACTERS);
}
