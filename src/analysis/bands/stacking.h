/* Turns a sparse table into the bands of an answer, in two passes: one to measure and rank every
 * group, and one to make dense those that are shown. */
#pragma once

#include "analysis/bands/selection.h"

typedef struct {
    Selection selection;
    bool times_unreliable;
    double least_rise; /* the least rise that can be a leak, if values are not bytes; else 0 */
    const Query *query;
    const bool *always_listed; /* by group: list it even if it is empty; may be NULL */
} Stacking;

/* Fills the totals, bands, folded bands and, if the query asks, table of an answer whose times are
 * set. With answer->intervals, bands rank by their sums and growth is not judged. */
bool stacking_fill(const Stacking *stacking, Answer *answer, GError **error);
