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

/* Of StackNode, at the peak of an answer about the censuses, which is not zero. */
GArray *tree_at_peak(const Timeline *timeline, const Answer *answer);
/* Those with bytes of their own, the most first. */
GArray *tree_owners(const GArray *nodes);
