/* The pass that finds what each group of a selection is ranked and judged by. */
#pragma once

#include "analysis/bands/selection.h"

typedef struct {
    uint64_t first, last, peak;
    uint64_t sum; /* meaningful only for amounts per interval, whose sum cannot wrap */
    double mean, square;
} Tally;

/* The standard deviation, without its rounding error, so that bands which vary alike tie. */
double tally_deviation(const Tally *tally);

/* Both arrays are indexed by group. */
typedef struct {
    Tally *tallies;
    Growth *growth; /* NULL unless it was judged */
} Measures;

void measures_clear(Measures *measures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measures, measures_clear)

/* Measures every group and sets the answer's totals. With a NULL `plan`, growth is not judged. */
Measures measures_take(const Selection *selection, Answer *answer, const double *weights,
                       const GrowthPlan *plan);
