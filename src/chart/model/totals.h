/* The totals of several runs, as lines on one pair of axes. */
#pragma once

#include "chart/model/panels.h"

/* Returns a figure with one line for the total of each panel. It borrows the panels' sketches. */
Figure *totals_figure(const Figure *grid);
