/* The passes that fetch the values of some groups of a selection. */
#pragma once

#include "analysis/bands/selection.h"

/* Each fills the zeroed arrays of the groups that have one: with a value for each of the answer's
 * times, or with SPARKLINE_POINTS. `at_peak` gets every group's value at the answer's peak. */
void columns_fill(const Selection *selection, const Answer *answer, uint64_t *const *columns,
                  uint64_t *at_peak);
void columns_fill_sparklines(const Selection *selection, const Answer *answer,
                             uint64_t *const *lines);
