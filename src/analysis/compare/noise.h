/* How much repeats of a run differ by chance. Sizes are compared by their ratios, so the work is
 * done on their logarithms. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Runs whose logarithms deviate by less than this count as having no noise. */
#define NEGLIGIBLE_DEVIATION 0.002

/* The logarithm of a size. A size of zero counts as one byte. */
double log_size(double size);

/* median_of, mean_of and deviation_of need at least one value. */
double median_of(const double *values, size_t count);
double mean_of(const double *values, size_t count);
/* The standard deviation of a sample; 0 for one value. */
double deviation_of(const double *values, size_t count);
/* Whether there are at least four values, and four in five of their steps go the same way. */
bool values_drift(const double *values, size_t count);
/* Estimates the standard deviation from neighbours' differences, so drift and steps do not
 * count. */
double deviation_along(const double *values, size_t count);

/* The rise, as a fraction, that one more run rarely exceeds by chance. `deviation` is that of the
 * logarithms of `runs` sizes. 0 for fewer than two runs. docs/ci.md has the error rates. */
double noise_of(double deviation, size_t runs);
