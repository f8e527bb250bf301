/* Series over time as tables, for the kinds that have nothing to add. */
#pragma once

#include "kinds/kind.h"

/* The peak, the mean, and the change across the window. */
extern const BandColumns SIZE_COLUMNS;

/* A row for each band. */
void tabulate_bands(const Answer *answer, const BandColumns *columns, GPtrArray *tables);

/* A row for each time. In the first, a band goes by its label unless that would be ambiguous. */
void put_rows_by_label(const Answer *answer, CsvWriter *csv);
void put_rows_by_key(const Answer *answer, CsvWriter *csv);
