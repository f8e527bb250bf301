/* Series over time as tables, for the kinds that have nothing to add. */
#pragma once

#include "kinds/kind.h"

/* The peak, the mean, and the change across the window. */
extern const BandColumns SIZE_COLUMNS;

/* Adds a table with a row for each band. */
void tabulate_bands(const Answer *answer, const BandColumns *columns, GPtrArray *tables);

/* Each writes a row for each time. The first heads a column by its label, unless ambiguous. */
void put_rows_by_label(const Answer *answer, CsvWriter *csv);
void put_rows_by_key(const Answer *answer, CsvWriter *csv);
