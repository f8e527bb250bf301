/* The leak rule as the page calls it. The build compiles leak_module.c and analysis/leak to
 * WebAssembly, and growth.js is the other half of this contract. */
#pragma once

#include "analysis/leak/growth.h"

/* A thinned page keeps at most this many censuses, and also the first and the last. */
enum { PAGE_MOST_ROWS = 20000 };

/* These return the arrays that the caller fills, with a number for each census. */
double *leak_seconds(void);
double *leak_values(void);

/* Call it once the seconds and totals are filled in. Returns false if there are too few. */
bool leak_begin(size_t count);
/* Call these with the values of a band or of the remainder. leak_rate is for the last one
 * judged. */
Trend leak_judge(void);
Trend leak_judge_remainder(Trend worst);
double leak_rate(void);
const char *leak_trend_name(Trend trend);
