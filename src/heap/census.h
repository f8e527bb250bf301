/* A graph's bytes by closure type, as the runtime's own -hT would count and name them. */
#pragma once

#include "heap/graph/graph.h"

typedef void (*CensusFunction)(void *context, Bytes name, uint64_t bytes);

/* A name may come more than once. */
void census_take(const Graph *graph, CensusFunction add, void *context);
