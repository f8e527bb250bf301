#include "base/csv_writer.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

static GString *begin_cell(CsvWriter *csv)
{
    if (csv->in_row) {
        g_string_append_c(csv->out, ',');
    }
    csv->in_row = true;
    return csv->out;
}

/* An apostrophe in front stops a spreadsheet from running the text as a formula. */
void csv_text(CsvWriter *csv, const char *text)
{
    g_autofree char *printable = text_printable(text_or(text, ""));
    g_autoptr(GString) cell = g_string_new(printable);
    const char first = printable[strspn(printable, " ")];
    if (first != '\0' && strchr("=+-@", first) != NULL) {
        g_string_prepend_c(cell, '\'');
    }
    const bool quoted = strpbrk(cell->str, ",\";") != NULL;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(begin_cell(csv), quoted ? "\"%s\"" : "%s", cell->str);
}

void csv_count(CsvWriter *csv, uint64_t count)
{
    text_append_count(begin_cell(csv), count);
}

void csv_number(CsvWriter *csv, double number, int decimals)
{
    g_string_append(begin_cell(csv), show_decimal(number, decimals).text);
}

void csv_end_row(CsvWriter *csv)
{
    g_string_append_c(csv->out, '\n');
    csv->in_row = false;
}
