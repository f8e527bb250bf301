/* Which rows of a table of samples a page holds, and their values. */
#pragma once

#include "output/page/run_writer.h"

/* An array of size_t: every census, or if they are too many, those at which the total is highest or
 * lowest or a tall band peaks. */
GArray *page_choose_censuses(const PageSource *source);
/* Likewise for amounts: every so many rows, and the last. */
GArray *page_choose_ticks(const PageSource *source);

/* Writes an array with a column for each of `bands`, of its values in the `rows`. With `summing`, a
 * row has the sum of itself and of those that were left out before it. */
void page_put_values(ColumnWriter *writer, const char *name, const Samples *samples, size_t bands,
                     const GArray *rows, bool summing);
