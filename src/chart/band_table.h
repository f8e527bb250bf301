/* The last pages of a report: its largest bands, each with a sparkline. */
#pragma once

#include "chart/report.h"

/* A band has the colour that it has in `sketch`. */
void band_table_add(const Layout *layout, const Report *report, const Sketch *sketch);
