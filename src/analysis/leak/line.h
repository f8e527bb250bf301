/* The least-squares line through some of a curve's points, which are evenly spaced. */
#pragma once

#include <stddef.h>

typedef struct {
    double slope; /* from one point to the next */
    /* The slope over its standard error. Points that stray from the line together, as in a slow
     * wave or a random walk, count as fewer. */
    double clarity;
} Line;

/* Fits the points from `from` up to but not including `to`. Needs at least three. */
Line line_through(const double *curve, size_t from, size_t to);
