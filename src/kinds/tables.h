/* Tables and CSV of series over time, for kinds that need no layout of their own. */
#pragma once

#include "kinds/kind.h"

/* The peak, the mean, and the change across the window. */
extern const BandColumns SIZE_COLUMNS;

/* Adds a table with a row for each band. */
void tabulate_bands(const Answer *answer, const BandColumns *columns, GPtrArray *tables);

/* Both write a CSV row for each time, with a column for each band. put_rows_by_key heads columns
 * with band keys; put_rows_by_label uses labels, or the key where a label is ambiguous. */
void put_rows_by_label(const Answer *answer, CsvWriter *csv);
void put_rows_by_key(const Answer *answer, CsvWriter *csv);
