/* Lengauer and Tarjan's algorithm, with path compression. Most objects have one pointer to them,
 * and cost only a few steps. */
#include "heap/graph/dominators.h"

bool predecessors_list(const Graph *graph, Predecessors *predecessors)
{
    *predecessors = (Predecessors){slab_new(graph->node_count, sizeof(uint32_t)),
                                   slab_new(graph->edge_count, sizeof(uint32_t))};
    uint32_t *first = predecessors->first.data;
    uint32_t *next = predecessors->next.data;
    for (uint32_t i = graph->edge_count; first != NULL && next != NULL && i > 0; i--) {
        next[i - 1] = first[graph->edges[i - 1].to];
        first[graph->edges[i - 1].to] = i;
    }
    return first != NULL && next != NULL;
}

void predecessors_clear(Predecessors *predecessors)
{
    slab_clear(&predecessors->first);
    slab_clear(&predecessors->next);
}

/* The state of one node. Nodes are handled from the last to the first, and each then joins a
 * forest. */
typedef struct {
    uint32_t ancestor; /* in that forest */
    uint32_t best;     /* on the path from here up to `ancestor`, the least semidominator's node */
    uint32_t semidominator;
    /* Before this node is handled: the head of the list of nodes whose semidominator it is.
     * Afterwards: the next node in its own semidominator's list. 0 for none. */
    uint32_t waiting;
} Vertex;

/* The node with the least semidominator on the path up from `node`, among those numbered above
 * `handling`. Compresses the path, reversing links on the way up so that it needs no stack. */
static uint32_t best_above(Vertex *vertices, uint32_t node, uint32_t handling)
{
    uint32_t below = 0, at = node;
    while (vertices[at].ancestor > handling) {
        const uint32_t above = vertices[at].ancestor;
        vertices[at].ancestor = below;
        below = at;
        at = above;
    }
    while (below != 0) {
        Vertex *vertex = &vertices[below];
        const uint32_t further = vertex->ancestor;
        if (vertices[vertices[at].best].semidominator < vertices[vertex->best].semidominator) {
            vertex->best = vertices[at].best;
        }
        vertex->ancestor = vertices[at].ancestor;
        at = below;
        below = further;
    }
    return vertices[node].best;
}

static uint32_t semidominator_of(const Graph *graph, const Predecessors *predecessors,
                                 Vertex *vertices, uint32_t node)
{
    const uint32_t *next = predecessors->next.data;
    uint32_t least = graph->nodes[node].parent;
    for (uint32_t edge = ((const uint32_t *)predecessors->first.data)[node]; edge != 0;
         edge = next[edge - 1]) {
        const uint32_t from = graph->edges[edge - 1].from;
        const uint32_t candidate =
            from <= node ? from : vertices[best_above(vertices, from, node)].semidominator;
        least = MIN(least, candidate);
    }
    return least;
}

Slab dominators_find(const Graph *graph, const Predecessors *predecessors)
{
    g_auto(Slab) vertex_slab = slab_new(graph->node_count, sizeof(Vertex));
    const Slab result =
        vertex_slab.data != NULL ? slab_new(graph->node_count, sizeof(uint32_t)) : (Slab){0};
    Vertex *vertices = vertex_slab.data;
    uint32_t *dominators = result.data;
    if (dominators == NULL) {
        return result;
    }
    for (uint32_t node = graph->node_count - 1; node > 0; node--) {
        for (uint32_t waiting = vertices[node].waiting; waiting != 0;
             waiting = vertices[waiting].waiting) {
            const uint32_t best = best_above(vertices, waiting, node);
            dominators[waiting] = vertices[best].semidominator < node ? best : node;
        }
        const uint32_t parent = graph->nodes[node].parent;
        const uint32_t semidominator = semidominator_of(graph, predecessors, vertices, node);
        vertices[node] = (Vertex){parent, node, semidominator, 0};
        dominators[node] = semidominator;
        if (semidominator != parent && semidominator != 0) {
            vertices[node].waiting = vertices[semidominator].waiting;
            vertices[semidominator].waiting = node;
        }
    }
    for (uint32_t node = 1; node < graph->node_count; node++) {
        if (dominators[node] != vertices[node].semidominator) {
            dominators[node] = dominators[dominators[node]];
        }
    }
    return result;
}

/* This is the reverse of the order in which the walk left the nodes. */
Slab graph_in_order(const Graph *graph)
{
    const Slab result = slab_new(graph->node_count, sizeof(uint32_t));
    uint32_t *order = result.data;
    uint32_t unfilled = graph->node_count;
    for (uint32_t node = 1; order != NULL && node <= graph->node_count; node++) {
        const uint32_t parent = node < graph->node_count ? graph->nodes[node].parent : 0;
        for (uint32_t left = node - 1; left > parent; left = graph->nodes[left].parent) {
            order[--unfilled] = left;
        }
    }
    return result;
}
