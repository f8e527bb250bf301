/* The last pages of a report: its largest bands, each with a sparkline. */
#pragma once

#include "chart/pages/report.h"

/* A band has the colour that it has in `sketch`. Returns what is left of the last page, which has
 * no scene if there is no table. */
Page band_table_add(const Layout *layout, const Report *report, const Sketch *sketch);
