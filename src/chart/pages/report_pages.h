/* The pages about one log: facts and findings, every figure, and a table of bands. */
#pragma once

#include "chart/pages/report.h"

/* Adds the report's pages. The table takes its colours from the first of the figures. */
void report_add(const Layout *layout, const Report *report, const GPtrArray *figures);
