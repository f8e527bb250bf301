/* The legend of series over time: their bands, or in a comparison how those changed. */
#pragma once

#include "chart/legend/legend.h"

Legend *figure_legend(const Page *page, const Figure *figure);
