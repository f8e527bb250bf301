/* The live objects of an image, and the pointers between them. */
#pragma once

#include "heap/layout/shapes.h"

enum {
    NODE_HOLDS_CHAR = 1 << 0, /* a list cell whose element is one of the runtime's own Chars */
    NODE_FINALIZED = 1 << 1,  /* it is the key of a weak pointer that has a finalizer */
};

/* Slot numbers are capped at this value. */
enum { LAST_SLOT = UINT8_MAX };

/* Nodes are numbered in the order of a depth-first walk from the root, which is node 0. */
typedef struct {
    uint32_t parent; /* the node from which the walk first reached this one */
    uint32_t shape;
    uint32_t words;
    uint8_t slot; /* which of the parent's pointers leads here */
    uint8_t flags;
} Node;

/* A pointer to a node, other than the one that Node.parent records. */
typedef struct {
    uint32_t from, to;
    uint8_t slot;
} Edge;

/* A ByteString or a Text, and how many bytes of its array it shows. */
typedef struct {
    uint32_t node, bytes;
} Slice;

typedef struct {
    Shapes *shapes;
    Slab node_slab, edge_slab;
    Node *nodes;
    Edge *edges;
    uint32_t node_count, edge_count;
    GArray *slices;
    uint64_t words, objects, threads;
    uint64_t unread; /* pointers into memory that is neither the heap nor the program's files */
    uint64_t late_finalizers; /* of weak pointers whose keys are dead, and wait for a collection */
    uint64_t faults;          /* invalid pointers or objects; if not 0, the graph is unusable */
} Graph;

void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)
