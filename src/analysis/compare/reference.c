#include "analysis/compare/reference.h"

#include "analysis/compare/noise.h"

#include <math.h>

static void clear_label(void *past)
{
    g_free(((PastLabel *)past)->label);
}

Reference *reference_new(RunSummary *centre)
{
    Reference *reference = g_new(Reference, 1);
    *reference = (Reference){centre, 1, .past = g_array_new(FALSE, FALSE, sizeof(PastLabel))};
    g_array_set_clear_func(reference->past, clear_label);
    return reference;
}

/* The median of a measure, and its noise, over the repeats that have it. */
static double centre_of(const GPtrArray *repeats, Measure measure, double *noise)
{
    g_autofree double *sizes = g_new(double, repeats->len);
    g_autofree double *logs = g_new(double, repeats->len);
    size_t count = 0;
    for (guint i = 0; i < repeats->len; i++) {
        sizes[count] = ((const RunSummary *)repeats->pdata[i])->size[measure];
        logs[count] = log_size(sizes[count]);
        count += summary_has(repeats->pdata[i], measure);
    }
    *noise = count > 0 ? noise_of(deviation_of(logs, count), count) : 0;
    return count > 0 ? median_of(sizes, count) : (double)NAN;
}

Reference *reference_of_repeats(const GPtrArray *repeats, size_t *typical)
{
    const size_t count = repeats->len;
    double centre[MEASURE_COUNT];
    double noise[MEASURE_COUNT];
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        centre[measure] = centre_of(repeats, measure, &noise[measure]);
    }
    *typical = 0;
    double nearest = (double)INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double off = fabs(((const RunSummary *)repeats->pdata[i])->size[MEASURE_MEAN] -
                                centre[MEASURE_MEAN]);
        if (off < nearest) {
            *typical = i;
        }
        nearest = fmin(nearest, off);
    }
    Reference *reference = reference_new(summary_copy(repeats->pdata[*typical]));
    reference->runs = count;
    /* Repeats that disagree cannot say whether the heap was growing. */
    for (size_t i = 0; i < count; i++) {
        const Trend trend = ((const RunSummary *)repeats->pdata[i])->trend;
        if ((trend == TREND_GROWING) !=
            (((const RunSummary *)repeats->pdata[*typical])->trend == TREND_GROWING)) {
            reference->centre->trend = TREND_UNDECIDED;
        }
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        reference->centre->size[measure] = centre[measure];
        reference->noise[measure] = noise[measure];
    }
    return reference;
}

void reference_free(Reference *reference)
{
    summary_free(reference->centre);
    g_array_unref(reference->past);
    g_free(reference);
}
