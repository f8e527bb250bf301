/* How much repeats of a run differ by chance. Sizes are compared by their ratios, so the work is
 * done on their logarithms. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Less than this between runs is no noise to speak of. */
#define NEGLIGIBLE_DEVIATION 0.002

/* The logarithm of a size; nothing counts as one byte. */
double log_size(double size);

/* These three take at least one value. */
double median_of(const double *values, size_t count);
double mean_of(const double *values, size_t count);
/* The standard deviation of a sample; 0 for one value. */
double deviation_of(const double *values, size_t count);
/* Whether four in five of at least three differences between neighbours go one way. */
bool values_drift(const double *values, size_t count);
/* The same for values that may drift or step, from the typical difference between neighbours. */
double deviation_along(const double *values, size_t count);

/* The rise, as a fraction, that one more run rarely passes, given the standard deviation of the
 * logarithms of so many: docs/ci.md has the rates. 0 for fewer than two. */
double noise_of(double deviation, size_t runs);
