/* Views in, pages out. */
#pragma once

#include "chart/page.h"

/* The sketch of `view` that a page of this look can show, or half of one if it is `compared`. */
View *chart_sketch(const Look *look, const View *view, bool compared);

/* How far the axes of a sketch reach, for others to match through Look.least. */
Extent chart_extent(const Look *look, const View *sketch);

/* Adds the chart's page, and any key pages. The first chart also names the document. */
void chart_add(const Studio *studio, const View *sketch);

/* Adds a page of facts, every chart and a table of bands. The sketches are of one log. */
void chart_add_report(const Studio *studio, const View *const *sketches, size_t count);
