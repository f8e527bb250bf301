#include "heap/graph/graph.h"

void graph_free(Graph *graph)
{
    shapes_free(graph->shapes);
    slab_clear(&graph->node_slab);
    slab_clear(&graph->edge_slab);
    g_array_unref(graph->slices);
    g_free(graph);
}
