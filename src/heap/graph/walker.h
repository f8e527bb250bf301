/* The state of a walk, which the files of this folder share.
 *
 * An image is untrusted: every read is within the pool or a segment, and the work is bounded by the
 * size of the pool. A node's number replaces the first word of its object in the image, as a
 * collector's forwarding pointer would. */
#pragma once

#include "heap/graph/graph.h"
#include "heap/image/image.h"

#define VISITED (UINT64_C(0xfffe) << 48)
/* Replaces the first word of a thunk that is being evaluated. */
#define EVALUATING (UINT64_C(0xfffd) << 48)

typedef enum { PENDING_OBJECT, PENDING_CHUNK, PENDING_FRAME } PendingKind;

typedef struct {
    uint64_t address;
    uint32_t parent;
    uint32_t kind : 2;
    uint32_t detail : 30; /* an object's slot; or the words from a frame to the end of its chunk */
} Pending;

enum { STATIC_CACHE = 4096 };

typedef struct {
    uint64_t address;
    bool is_char;
} StaticMemo;

typedef struct {
    Image *image;
    const Blocks *blocks;
    unsigned header;
    Graph *graph;
    Pending *pending;
    size_t pending_count;
    uint64_t budget; /* how many more pointers and nodes a sound heap could have */

    /* The first node of the current phase. Edges to earlier nodes are dropped, so that weaker
     * roots, such as guesses, do not take objects from their true holders. */
    uint32_t first_of_phase;
    bool guessing; /* while true, an invalid pointer is not counted as a fault */

    GArray *threads; /* of uint64_t: those still to visit */
    GArray *statics; /* of uint64_t: the static closures still to visit */
    GHashTable *met_statics;
    StaticMemo recent_statics[STATIC_CACHE];
    uint32_t *holes; /* by group of blocks: the node for the holes of a pinned one, or 0 */
} Walker;

static inline void walker_fault(Walker *walker)
{
    walker->graph->faults += !walker->guessing;
}

/* Takes `amount` from the budget. If too little is left, records a fault and returns false. */
static inline bool walker_spend(Walker *walker, uint64_t amount)
{
    if (amount > walker->budget) {
        walker->graph->faults++;
        return false;
    }
    walker->budget -= amount;
    return true;
}

/* The object's node; 0 if it has not been visited. */
static inline uint32_t walker_node_of(const Walker *walker, const uint64_t *object)
{
    const uint64_t id = *object - VISITED;
    return id < walker->graph->node_count ? (uint32_t)id : 0;
}

/* Queues a static closure, if it is new. */
const StaticMemo *walker_note_static(Walker *walker, uint64_t address);

static inline const StaticMemo *walker_static(Walker *walker, uint64_t pointer)
{
    const uint64_t address = untagged(pointer);
    const StaticMemo *memo = &walker->recent_statics[address / WORD_BYTES % STATIC_CACHE];
    return memo->address == address ? memo : walker_note_static(walker, address);
}

/* Queues `pointer` for a visit. The caller must already have paid 1 with walker_spend. */
static inline void walker_push(Walker *walker, uint64_t pointer, uint32_t parent, uint64_t slot)
{
    if (!blocks_span(walker->blocks, pointer)) {
        walker_static(walker, pointer);
        return;
    }
    __builtin_prefetch(blocks_at(walker->blocks, pointer), 1);
    walker->pending[walker->pending_count++] =
        (Pending){pointer, parent, PENDING_OBJECT, (uint8_t)MIN(slot, (uint64_t)LAST_SLOT)};
}

/* Pushes in reverse, so that pointers[0] is visited first and a list's elements do not pile up. */
static inline void walker_push_all(Walker *walker, const uint64_t *pointers, uint64_t count,
                                   uint32_t parent)
{
    for (uint64_t i = walker_spend(walker, count) ? count : 0; i > 0; i--) {
        walker_push(walker, pointers[i - 1], parent, i - 1);
    }
}

/* Pushes those of the first `count` words that the bitmap calls pointers. */
void walker_push_marked(Walker *walker, const uint64_t *words, uint64_t count, const Bitmap *bitmap,
                        uint32_t parent);

/* Returns the node's number; or 0, with a fault, if the budget is spent. */
static inline uint32_t walker_add_node(Walker *walker, Shape *shape, uint64_t words,
                                       uint32_t parent, uint32_t slot)
{
    Graph *graph = walker->graph;
    if (!walker_spend(walker, 1)) {
        return 0;
    }
    if (!shape->references_followed) {
        shape->references_followed = true;
        walker_static(walker, shape->table.references);
    }
    graph->nodes[graph->node_count] = (Node){parent, shape->id, (uint32_t)words, (uint8_t)slot, 0};
    return graph->node_count++;
}

/* Adds a node of size 0 that is not a heap object, such as a root. Returns as walker_add_node
 * does. */
uint32_t walker_add_made_up(Walker *walker, ShapeKey key, uint32_t parent);

static inline void walker_add_edge(Walker *walker, uint32_t from, uint32_t to, uint32_t slot)
{
    Graph *graph = walker->graph;
    if (to >= walker->first_of_phase && to != from) {
        graph->edges[graph->edge_count++] = (Edge){from, to, (uint8_t)slot};
    }
}

/* The shape of what a pointer points to, visited or not, in the heap or static. NULL if it is no
 * object. */
const Shape *walker_peek(Walker *walker, uint64_t pointer);

/* Sets *bitmap to the layout of the arguments of `function` in a stack frame or a partial
 * application. False if it is not a function or valid byte code. */
bool walker_arguments(Walker *walker, uint64_t function, Bitmap *bitmap);
