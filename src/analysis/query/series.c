#include "analysis/query/series.h"

#include <math.h>

static void clear_series(void *series)
{
    g_free(((Series *)series)->values);
}

static void clear_overlay(void *overlay)
{
    g_free(((Overlay *)overlay)->times);
    g_free(((Overlay *)overlay)->values);
    g_free(((Overlay *)overlay)->seconds);
}

static GArray *array_of(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

GArray *series_array_new(void)
{
    return array_of(sizeof(Series), clear_series);
}

GArray *overlay_array_new(void)
{
    return array_of(sizeof(Overlay), clear_overlay);
}

size_t values_highest_index(const uint64_t *values, size_t count)
{
    size_t highest = 0;
    for (size_t i = 1; i < count; i++) {
        if (values[i] > values[highest]) {
            highest = i;
        }
    }
    return highest;
}

Series series_measured(Band name, uint64_t *values, const double *weights, size_t count)
{
    Series series = {.name = name, .group = NO_GROUP};
    series.values = values;
    series.first = values[0];
    series.change = (int64_t)values[count - 1] - (int64_t)values[0];
    double square = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = (double)values[i];
        series.peak = MAX(series.peak, values[i]);
        series.mean += weights[i] * value;
        square += weights[i] * value * value;
    }
    series.deviation = sqrt(fmax(0, square - series.mean * series.mean));
    return series;
}

Shown show_series_change(const Notation *notation, const Series *series)
{
    const double rise = (double)(series->peak - MIN(series->first, series->peak));
    const bool piled_up = is_growing(series->growth) || series->growth.trend == TREND_ROSE_AND_FELL;
    return piled_up && (double)series->change < rise / 2
               ? shown("%s, freed", show_value_change(notation, rise).text)
               : show_value_change(notation, (double)series->change);
}
