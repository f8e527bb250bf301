/* How many threads of each label were alive, at instants across a run. */
#pragma once

#include "analysis/query/timeline.h"

typedef struct {
    Samples *samples; /* column 0 has those without a label, and the rest follow the log's labels */
    uint64_t created, finished; /* within the window */
} LiveThreads;

/* Each instant is the busiest of its stretch of the window, so no peak is lost. */
LiveThreads live_threads(const Timeline *timeline);
