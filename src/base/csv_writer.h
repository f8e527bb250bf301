/* Writes rows of comma-separated values as it goes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GString *out;
    bool in_row;
} CsvWriter;

/* Writes a text cell, escaped so that no spreadsheet runs it as a formula. NULL is empty. */
void csv_text(CsvWriter *csv, const char *text);
void csv_count(CsvWriter *csv, uint64_t count);
void csv_number(CsvWriter *csv, double number, int decimals);
void csv_end_row(CsvWriter *csv);
