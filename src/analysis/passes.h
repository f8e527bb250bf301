/* The passes over the rows of a table that lie in an answer's window, by group. */
#pragma once

#include "analysis/groups.h"

typedef struct {
    const Samples *samples;
    size_t first_row; /* the one at the answer's first time */
    const Groups *groups;
} Selection;

typedef struct {
    uint64_t peak;
    uint64_t sum; /* only meant for amounts that gather, where it cannot wrap */
    double mean, square;
    Growth growth;
} Tally;

/* Sets the answer's totals, and returns a tally for each group. `plan` is NULL to judge no growth.
 */
Tally *pass_measure(const Selection *selection, Answer *answer, const double *weights,
                    const GrowthPlan *plan);

/* Each fills the zeroed arrays of the groups that have one: with a value for each of the answer's
 * times, or with SPARKLINE_POINTS. */
void pass_fill_columns(const Selection *selection, const Answer *answer, uint64_t *const *columns);
void pass_fill_sparklines(const Selection *selection, const Answer *answer, uint64_t *const *lines);
