/* A graph's bytes by closure type, as the runtime's own -hT would count and name them. */
#pragma once

#include "heap/graph/graph.h"

typedef void (*CensusFunction)(void *context, Bytes name, uint64_t bytes);

/* Calls `add` with the band name and bytes of each shape. Several calls may have the same name. */
void census_take(const Graph *graph, CensusFunction add, void *context);
