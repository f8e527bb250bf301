/* The cost-centre stacks of one census, merged into a tree. */
#pragma once

#include "analysis/query/timeline.h"
#include "kinds/icicle.h"

/* Returns the TreeNodes of the census in which the heap is largest. That census must not be empty.
 */
GArray *tree_at_peak(const Timeline *timeline, const Answer *answer);
