/* The passes over the rows of a table that lie in an answer's window, by group. */
#pragma once

#include "analysis/bands/groups.h"

typedef struct {
    const Samples *samples;
    size_t first_row; /* the one at the answer's first time */
    Groups *groups;
} Selection;

typedef struct {
    uint64_t peak;
    uint64_t sum; /* only meant for amounts that gather, where it cannot wrap */
    double mean, square;
} Tally;

/* All that one pass finds out, by group. */
typedef struct {
    uint64_t first, last;
} Ends;

typedef struct {
    Tally *tallies;
    Ends *ends;
    Growth *growth; /* NULL unless it was judged */
} Measures;

void measures_clear(Measures *measures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measures, measures_clear)

/* Sets the answer's totals. `plan` is NULL to judge no growth.
 */
Measures scan_measure(const Selection *selection, Answer *answer, const double *weights,
                      const GrowthPlan *plan);

/* Each fills the zeroed arrays of the groups that have one: with a value for each of the answer's
 * times, or with SPARKLINE_POINTS. `at_peak` gets every group's value at the answer's peak. */
void scan_fill_columns(const Selection *selection, const Answer *answer, uint64_t *const *columns,
                       uint64_t *at_peak);
void scan_fill_sparklines(const Selection *selection, const Answer *answer, uint64_t *const *lines);
