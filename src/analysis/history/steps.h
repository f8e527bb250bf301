/* Finds the steps and the slow creep in a series of sizes, one for each label of a history.
 * docs/history.md explains the rules to users. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    size_t at;            /* the first label on the new level */
    double before, after; /* the logarithms of the two levels */
} Step;

typedef struct {
    size_t from, to; /* the last label on the old level, and the first on the new */
    double rise;     /* as a fraction; 0 if there is no creep */
} Creep;

/* Both take the logarithms of the sizes. Of Step, in order, down as well as up. */
GArray *steps_find(const double *logs, size_t count);
/* The rise up to the last label that is beyond noise and beyond `least`, as a fraction, once the
 * `steps` are taken out that rise by more than `least_step`, or fall. */
Creep creep_find(const double *logs, size_t count, const GArray *steps, double least_step,
                 double least);

typedef struct {
    size_t
        count;  /* 0 unless every label lies on one of two levels, and they keep changing places */
    double gap; /* as a fraction of the lower */
} Flips;

Flips flips_find(const double *logs, size_t count);
