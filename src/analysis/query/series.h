/* The values over time that answers and sketches are made of. Times are readings of a clock. */
#pragma once

#include "analysis/leak/growth.h"
#include "base/notation.h"
#include "profile/band.h"

enum { SPARKLINE_POINTS = 48 };

#define NO_GROUP UINT32_MAX

typedef struct {
    Band name;
    uint32_t group; /* its number among the groups; NO_GROUP if it is not one of them */
    uint64_t peak;
    double mean, deviation; /* weighted by time */
    uint64_t total;         /* for what is counted rather than held: how much in all */
    int64_t change;         /* the last value less the first */
    uint64_t first;
    uint64_t at_peak; /* its value where the total is highest */
    Growth growth;
    uint64_t *values; /* at each time; in a table, SPARKLINE_POINTS; else NULL */
} Series;

/* A line with times of its own. */
typedef struct {
    const char *key, *label, *detail; /* static; the detail may be NULL */
    size_t count;
    double *times, *seconds; /* as in an answer */
    uint64_t *values;
    uint64_t peak;
} Overlay;

typedef struct {
    double time, seconds;
    const char *label;
    bool message;
    bool noted; /* by the user, so it is labelled before any other */
} TimedMarker;

/* Empty arrays that own the values of their elements. */
GArray *series_array_new(void);
GArray *overlay_array_new(void);

static inline Series *series_at(const GArray *series, size_t index)
{
    return &g_array_index(series, Series, index);
}

/* A series that takes over the `count` values, with their figures. The `weights` add up to 1. */
Series series_measured(Band name, uint64_t *values, const double *weights, size_t count);

/* The series' change, or its whole rise if it grew and was then freed: "+8.2 MiB, freed". */
Shown show_series_change(const Notation *notation, const Series *series);

/* The index of the first of the highest values. */
size_t values_highest_index(const uint64_t *values, size_t count);
