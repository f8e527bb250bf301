/* The leak rule as the page calls it. The build compiles leak_module.c and analysis/leak to
 * WebAssembly, and growth.js is the other half of this contract. */
#pragma once

#include "analysis/leak/growth.h"

/* A thinned page has two censuses more: the first and the last. */
enum { PAGE_MOST_ROWS = 20000 };

/* Where the caller puts a number for each census. */
double *leak_seconds(void);
double *leak_values(void);

/* With the seconds and the totals in place. False if there are too few censuses for a verdict. */
bool leak_begin(size_t count);
/* With a band's values in place, or the remainder's. The rate is that of the last one judged. */
Trend leak_judge(void);
Trend leak_judge_remainder(Trend worst);
double leak_rate(void);
const char *leak_trend_name(Trend trend);
