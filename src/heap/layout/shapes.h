/* Every different sort of object that one walk has met, numbered in the order of meeting. */
#pragma once

#include "heap/layout/thread.h"

/* What a node of the graph stands for. */
typedef enum {
    SHAPE_OBJECT,     /* a heap object or stack frame; `detail` is its cost-centre stack, or 0 */
    SHAPE_PINNED,     /* a byte array in a pinned block; `detail` as for SHAPE_OBJECT */
    SHAPE_HOLES,      /* the unused space of a pinned block */
    SHAPE_EVALUATING, /* a thunk that a running thread is evaluating */
    SHAPE_ROOT,
    SHAPE_THREAD,    /* with its stack, less the frames; `detail` hashes its top frames */
    SHAPE_REGISTERS, /* of a running thread */
    SHAPE_CONSTANT,  /* top-level; `info` is its former thunk's, and `detail` its address */
    SHAPE_STABLE_POINTERS,
    SHAPE_WEAK_POINTERS,
    SHAPE_COMPACT, /* a whole compact region */
} ShapeKind;

/* Constructors in which the walk takes an interest. */
typedef enum {
    ROLE_NONE,
    ROLE_LIST,
    ROLE_CHAR,
    ROLE_SLICE,      /* its last word is the number of bytes of an array that it shows */
    ROLE_WIDE_SLICE, /* as ROLE_SLICE, but counted in pairs of bytes */
} Role;

enum { TOP_FRAMES = 24 };

typedef struct {
    ShapeKind kind;
    uint64_t info, detail;
} ShapeKey;

typedef struct {
    ShapeKey key;
    uint32_t id;
    InfoTable table;
    Role role;
    /* For an object of fixed size: its words, and the place of its first pointer. Else 0. */
    uint32_t words, first_pointer;
    bool references_followed;
    /* Of a thread: its state, and the info pointers of its top frames, ending in 0. */
    ThreadState state;
    uint64_t *frames;
    uint64_t centres; /* of a profiled thread: its current cost-centre stack */
} Shape;

enum { RECENT_SHAPES = 4096 };

typedef struct {
    const Segments *segments;
    unsigned header;
    GPtrArray *all; /* of Shape, by id */
    GHashTable *by_key;
    Shape *recent[RECENT_SHAPES]; /* never NULL */
} Shapes;

/* The root's shape is there from the start, with id 0. */
Shapes *shapes_new(const Segments *segments, unsigned header);
void shapes_free(Shapes *shapes);

/* Returns the shape for `key`, adding it if new. NULL for a SHAPE_OBJECT whose `info` is
 * invalid. */
Shape *shapes_find(Shapes *shapes, ShapeKey key);

/* shapes_find for a SHAPE_OBJECT, through a cache. */
static inline Shape *shapes_of_object(Shapes *shapes, uint64_t info, uint64_t detail)
{
    Shape **recent = &shapes->recent[((info ^ detail) >> 3) % RECENT_SHAPES];
    if ((*recent)->key.info == info && (*recent)->key.detail == detail && info != 0) {
        return *recent;
    }
    Shape *shape = shapes_find(shapes, (ShapeKey){SHAPE_OBJECT, info, detail});
    if (shape != NULL) {
        *recent = shape;
    }
    return shape;
}

static inline Shape *shapes_at(const Shapes *shapes, uint32_t id)
{
    return shapes->all->pdata[id];
}
