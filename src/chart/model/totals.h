/* The totals of several runs, as lines on one pair of axes. */
#pragma once

#include "chart/model/panels.h"

/* Makes a line of each of the grid's panels, under its name. The figure borrows from them. */
Figure *totals_figure(const Figure *grid);
