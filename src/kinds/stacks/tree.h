/* The cost-centre stacks of one census, merged into a tree. */
#pragma once

#include "analysis/query/timeline.h"

/* A cost centre under its callers. Nodes are in depth-first order, larger children first. */
typedef struct {
    Band name;
    uint32_t depth;
    bool caf;
    uint64_t own, inherited; /* inherited includes own */
} StackNode;

/* Returns the StackNodes of the census at the answer's peak, which must not be zero. */
GArray *tree_at_peak(const Timeline *timeline, const Answer *answer);
/* Returns the nodes that have bytes of their own, the largest first. */
GArray *tree_owners(const GArray *nodes);
