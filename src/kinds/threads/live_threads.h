/* How many threads of each label were alive, at instants across a run. */
#pragma once

#include "analysis/query/timeline.h"

typedef struct {
    Samples *samples;           /* column 0: unlabelled threads; column n + 1: the log's label n */
    uint64_t created, finished; /* within the window */
} LiveThreads;

/* Counts live threads at the busiest instant of each slice of the window, so no peak is lost. */
LiveThreads live_threads(const Timeline *timeline);
