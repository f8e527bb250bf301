/* The totals of several runs, as lines on one pair of axes. */
#pragma once

#include "chart/model/panels.h"

/* Of the subjects of a grid's panels, under their names. It borrows from them. */
Figure *totals_figure(const Figure *grid);
