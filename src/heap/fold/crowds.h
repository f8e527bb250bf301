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
    const Crowd *via;    /* if the parent is a shared crowd: a crowd that points to this one */
    GPtrArray *children; /* may be NULL */
    uint32_t id, depth;
    uint32_t slot; /* which of its parent's pointers leads to it */
    bool is_value; /* it holds the elements of its parent, a container */
    uint64_t count;
    uint64_t entries; /* how many of its objects are held from outside the crowd */
    uint64_t links;   /* how many are held by an object of the crowd, directly or not */
    uint64_t lazy_links,
        closure_links; /* how many of those hang from a thunk, and from a function */
    uint64_t elements, characters, shown, finalized;
    uint64_t own, inherited;  /* in bytes */
    const Reading *commonest; /* the shape that has the most of its bytes */
    uint64_t commonest_bytes;
    uint64_t maker_bytes; /* of all the shapes that have the same maker as that one */
};

/* Returns an array of Crowd: the root first, and each after its parent. NULL if out of memory. */
GPtrArray *crowds_gather(const Graph *graph, const Sorts *sorts);
