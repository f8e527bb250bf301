/* The leak rule as the page calls it. The build compiles leak_module.c and analysis/leak to
 * WebAssembly, and growth.js is the other half of this contract. */
#pragma once

#include "analysis/leak/growth.h"

/* A thinned page keeps at most this many censuses, and also the first and the last. */
enum { PAGE_MOST_ROWS = 20000 };

/* These return the arrays that the caller fills, with a number for each census. */
double *leak_seconds(void);
double *leak_values(void);

/* Starts judging `count` censuses. First put their times in leak_seconds and their totals in
 * leak_values. `least` replaces the smallest rise that matters, unless it is 0. Returns false if
 * there are too few or too many. */
bool leak_begin(size_t count, double least);
/* leak_judge judges the band in leak_values. leak_judge_remainder does so for the remainder, given
 * the worst trend of the real bands and the heap. leak_rate is the rate of the last band judged. */
Trend leak_judge(void);
Trend leak_judge_remainder(Trend worst);
double leak_rate(void);
const char *leak_trend_name(Trend trend);
