/* A legend of a few entries, set like words in lines under the figure, so that no name is cut. */
#pragma once

#include "chart/legend/legend.h"

/* Takes its room from the body. Returns false, having drawn nothing, if it would take too much. */
bool legend_flow(Page *page, const Legend *legend);

/* An entry's label, with just enough of its details to tell it from the others. */
char *legend_distinct_name(const Legend *legend, size_t index);
