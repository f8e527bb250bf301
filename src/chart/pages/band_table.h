/* The last pages of a report: its largest bands, each with a sparkline. */
#pragma once

#include "chart/pages/report.h"

/* Adds the table's pages, with the band colours of `sketch`. Returns the last page, whose `scene`
 * is NULL if the table is empty. */
Page band_table_add(const Layout *layout, const Report *report, const Sketch *sketch);
