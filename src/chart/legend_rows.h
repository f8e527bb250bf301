/* Sets the rows of a legend once its shape is planned. */
#pragma once

#include "chart/legend.h"

static inline double legend_column_gap(const Page *page)
{
    return page->compact ? 14 : 24;
}

/* The height of the line of headings above the rows. */
double legend_heading_height(const Page *page);

/* The width at which a column would shorten nothing that matters. */
double legend_natural_width(const Page *page, const Legend *legend, const LegendPlan *plan);

void legend_draw_rows(const Page *page, const Legend *legend, const LegendPlan *plan);
