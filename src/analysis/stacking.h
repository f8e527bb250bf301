/* Turns a sparse table into the bands of a view, in two passes: one to measure and rank every
 * group, and one to make dense those that are shown. */
#pragma once

#include "analysis/passes.h"

typedef struct {
    Selection selection;
    bool times_unreliable;
    const Query *query;
    const TickyFigures *ticky; /* by group; NULL unless the values are ticky allocations */
} Stacking;

/* `view` has its times. Fills its totals, bands, folded bands and, on request, table. */
bool stacking_fill(const Stacking *stacking, View *view, GError **error);
