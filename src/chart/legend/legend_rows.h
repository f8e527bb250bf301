/* Draws the rows of a legend according to a LegendPlan. */
#pragma once

#include "chart/legend/legend.h"

static inline double legend_column_gap(const Page *page)
{
    return page->compact ? 14 : 24;
}

/* The width includes the gap after the swatch. A pattern needs a wider sample than a colour. */
static inline double legend_swatch_width(const Page *page, double size)
{
    return (page->layout->look->theme == THEME_PRINT || page->layout->look->pattern ? 2.4 : 1.55) *
           size;
}

/* Draws the swatch for a line of text of this size whose top left is `at`. */
void legend_draw_swatch(const Page *page, const LegendEntry *entry, Point at, double size);

/* The height of the line of headings above the rows. */
double legend_heading_height(const Page *page);

/* Returns the column width at which no label, tag or detail has to be shortened. */
double legend_natural_width(const Page *page, const Legend *legend, const LegendPlan *plan);

void legend_draw_rows(const Page *page, const Legend *legend, const LegendPlan *plan);
