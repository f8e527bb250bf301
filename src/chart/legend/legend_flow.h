/* A legend of a few entries, set like words in lines under the figure, so that no name is cut. */
#pragma once

#include "chart/legend/legend.h"

/* Draws the legend at the foot of the body. Returns false, having drawn nothing, if it is too
 * big. */
bool legend_flow(Page *page, const Legend *legend);

/* An entry's label, with just enough of its details to tell it from the others. */
char *legend_distinct_name(const Legend *legend, size_t index);
