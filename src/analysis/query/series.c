#include "analysis/query/series.h"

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

Shown show_series_change(const Notation *notation, const Series *series)
{
    const double rise = (double)(series->peak - MIN(series->first, series->peak));
    return is_growing(series->growth) && (double)series->change < rise / 2
               ? shown("%s, freed", show_value_change(notation, rise).text)
               : show_value_change(notation, (double)series->change);
}
