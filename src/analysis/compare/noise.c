#include "analysis/compare/noise.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

enum { ENOUGH_FOR_DRIFT = 7 };

/* For normal noise, the standard deviation is this many times the median deviation. */
static const double MEDIAN_TO_STANDARD = 1.4826;

double log_size(double size)
{
    return log(fmax(size, 1));
}

static int compare_values(const void *left, const void *right)
{
    return ORDER(*(const double *)left, *(const double *)right);
}

static double *sorted_copy(const double *values, size_t count)
{
    double *sorted = g_memdup2(values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_values);
    return sorted;
}

double median_of(const double *values, size_t count)
{
    if (count <= 2) {
        return (values[0] + values[count - 1]) / 2;
    }
    g_autofree double *sorted = sorted_copy(values, count);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

double mean_of(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / (double)count;
}

double deviation_of(const double *values, size_t count)
{
    const double mean = mean_of(values, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    return count > 1 ? sqrt(squares / (double)(count - 1)) : 0;
}

bool values_drift(const double *values, size_t count)
{
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < count; i++) {
        rises += values[i] > values[i - 1];
        falls += values[i] < values[i - 1];
    }
    return count > 3 && 5 * MAX(rises, falls) >= 4 * (count - 1);
}

/* Estimates the deviation from second differences, which a changing slope hardly affects. */
static double deviation_of_bends(const double *differences, size_t count)
{
    g_autofree double *bends = g_new(double, count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        bends[i] = fabs(differences[i + 1] - differences[i]);
    }
    return MEDIAN_TO_STANDARD * median_of(bends, count - 1) / sqrt(6);
}

double deviation_along(const double *values, size_t count)
{
    if (count < 2) {
        return 0;
    }
    const size_t steps = count - 1;
    g_autofree double *differences = g_new(double, steps);
    for (size_t i = 0; i < steps; i++) {
        differences[i] = values[i + 1] - values[i];
    }
    if (steps >= 3 && deviation_of(differences, steps) < NEGLIGIBLE_DEVIATION / 2) {
        return 0; /* an even slope, however short */
    }
    if (values_drift(values, count)) {
        return deviation_of_bends(differences, steps);
    }
    const double drift = steps >= ENOUGH_FOR_DRIFT ? median_of(differences, steps) : 0;
    for (size_t i = 0; i < steps; i++) {
        differences[i] = fabs(differences[i] - drift);
    }
    g_autofree double *sorted = sorted_copy(differences, steps);
    return MEDIAN_TO_STANDARD * sorted[(steps - 1) / 2] / G_SQRT2;
}

/* From four runs on, the factor on `deviation` approximates Student's t for a prediction. It is
 * capped at 8, since with the true t for two or three runs no gate would ever fail. */
double noise_of(double deviation, size_t runs)
{
    return runs > 1 ? expm1(deviation * fmin(2.7 + 8 / (double)(runs - 1), 8)) : 0;
}
