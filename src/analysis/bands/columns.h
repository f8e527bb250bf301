/* The passes that fetch the values of some groups of a selection. */
#pragma once

#include "analysis/bands/selection.h"

/* `columns` and `lines` have, by group, a zeroed array to fill or NULL. A column has a value for
 * each time, and a line SPARKLINE_POINTS. `at_peak` gets each group's value at the answer's
 * peak. */
void columns_fill(const Selection *selection, const Answer *answer, uint64_t *const *columns,
                  uint64_t *at_peak);
void columns_fill_sparklines(const Selection *selection, const Answer *answer,
                             uint64_t *const *lines);
