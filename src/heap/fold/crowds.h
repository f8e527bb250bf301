/* Gathers the nodes of a graph into a tree of crowds: like objects that are held in a like way.
 *
 * A node goes below the nearest crowd through which every path to it leads, so what lies below a
 * crowd would be freed with it. A container, a chain, and each turn of a recursive structure join
 * the crowd that began them. */
#pragma once

#include "heap/fold/sorts.h"
#include "heap/graph/graph.h"

typedef struct Crowd Crowd;
struct Crowd {
    const Sort *sort;
    Crowd *parent;
    const Crowd *via;    /* below a shared crowd: one that points to it */
    GPtrArray *children; /* may be NULL */
    uint32_t id, depth;
    uint32_t slot; /* which of its parent's pointers leads to it */
    bool is_value; /* that is the element of a container */
    uint64_t count;
    uint64_t entries; /* how many of those are held from outside the crowd */
    uint64_t elements, characters, shown, finalized;
    uint64_t own, inherited;  /* in bytes */
    const Reading *commonest; /* the shape that has the most of its bytes */
    uint64_t commonest_bytes;
};

/* Of Crowd: the root first, and each after its parent. NULL if the system has no room. */
GPtrArray *crowds_gather(const Graph *graph, const Sorts *sorts);
