/* Finds for each node the nearest one through which every path from the root must go. */
#pragma once

#include "heap/graph/graph.h"

/* The edges that lead to each node, beside that from its parent. */
typedef struct {
    Slab first; /* of uint32_t, by node: one more than the number of its first edge; 0 for none */
    Slab next;  /* of uint32_t, by edge: one more than the next edge to that node; 0 for none */
} Predecessors;

bool predecessors_list(const Graph *graph, Predecessors *predecessors);
void predecessors_clear(Predecessors *predecessors);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Predecessors, predecessors_clear)

/* Returns each node's immediate dominator, as uint32_t. `data` is NULL if out of memory. */
Slab dominators_find(const Graph *graph, const Predecessors *predecessors);

/* Returns the node numbers as uint32_t, each after all that point to it, except by a pointer that
 * closes a cycle. `data` is NULL if out of memory. */
Slab graph_in_order(const Graph *graph);
