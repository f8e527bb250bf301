/* The pass that finds what each group of a selection is ranked and judged by. */
#pragma once

#include "analysis/bands/selection.h"

typedef struct {
    uint64_t first, last, peak;
    uint64_t sum; /* only meant for amounts that gather, where it cannot wrap */
    double mean, square;
} Tally;

/* 0 where it is within the error of rounding, so that level bands tie. */
double tally_deviation(const Tally *tally);

/* Each is by group. */
typedef struct {
    Tally *tallies;
    Growth *growth; /* NULL unless it was judged */
} Measures;

void measures_clear(Measures *measures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measures, measures_clear)

/* Sets the answer's totals. `plan` is NULL to judge no growth. */
Measures measures_take(const Selection *selection, Answer *answer, const double *weights,
                       const GrowthPlan *plan);
