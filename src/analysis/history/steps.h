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

/* Finds the steps up and down in the logarithms of the sizes. Returns an array of Step, in
 * order. */
GArray *steps_find(const double *logs, size_t count);
/* Finds a gradual rise up to the last label that exceeds both the noise and the fraction `least`.
 * It first takes out the `steps` that fall, or that rise by more than `least_step`. */
Creep creep_find(const double *logs, size_t count, const GArray *steps, double least_step,
                 double least);

typedef struct {
    size_t count; /* switches between two levels; 0 if too few, or a label is on neither */
    double gap;   /* as a fraction of the lower */
} Flips;

Flips flips_find(const double *logs, size_t count);
