/* Finds for each node the nearest one through which every path from the root must go. */
#pragma once

#include "heap/graph/graph.h"

/* The edges that lead to each node, beside that from its parent. */
typedef struct {
    Slab first; /* of uint32_t, by node: one more than the number of its first edge; 0 for none */
    Slab next;  /* the same, by edge */
} Predecessors;

bool predecessors_list(const Graph *graph, Predecessors *predecessors);
void predecessors_clear(Predecessors *predecessors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Predecessors, predecessors_clear)

/* Of uint32_t, by node. It has no data if the system has no room. */
Slab dominators_find(const Graph *graph, const Predecessors *predecessors);

/* Of uint32_t: the nodes, each after all that point to it, except those to which it leads itself.
 */
Slab graph_in_order(const Graph *graph);
