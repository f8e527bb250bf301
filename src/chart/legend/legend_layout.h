/* Finds the room for a legend, and the way of setting it that fits. */
#pragma once

#include "chart/legend/legend.h"

/* Draws the legend where the look asks, taking its room from the page's body. If not all entries
 * fit, the last row says how many more there are. */
void legend_place(Page *page, const Legend *legend);

/* Draws as many entries from `first` on as fill the body, and returns the next one's index. */
size_t legend_fill_page(Page *page, const Legend *legend, size_t first);
