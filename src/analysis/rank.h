/* Chooses which bands are shown, and in what order. */
#pragma once

#include "analysis/view.h"

typedef struct {
    Series series; /* measured, without values */
    uint32_t group;
    double size; /* what "largest" means for this chart */
    unsigned earlier_place;
    bool shown;
} Candidate;

/* Marks those to show and moves them to the front in legend order; the rest follow, largest
 * first. Returns how many are shown. */
size_t rank_candidates(GArray *candidates, const Query *query, const View *view);

int rank_compare_sizes(const void *left, const void *right);
