/* Chooses which bands are shown, and in what order. */
#pragma once

#include "analysis/query/answer.h"

typedef struct {
    Series series; /* measured, without values */
    double size;   /* what "largest" means for this chart */
    unsigned earlier_place;
    bool shown;
} Candidate;

/* Marks the candidates to show, moves them to the front in legend order, and returns their count.
 * The rest follow, largest first. `natural` is the breakdown whose own order applies, if any. */
size_t rank_candidates(GArray *candidates, const Query *query, Breakdown natural,
                       const Answer *answer);

/* Orders two bands by which is shown first as the limit on bands rises. `peak` is the chart's. */
int rank_compare_claims(const Series *left, const Series *right, uint64_t peak);

int rank_compare_sizes(const void *left, const void *right);
