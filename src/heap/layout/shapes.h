/* Every different sort of object that one walk has met, numbered in the order of meeting. */
#pragma once

#include "heap/layout/thread.h"

/* What a node of the graph stands for. */
typedef enum {
    SHAPE_OBJECT,     /* or a frame of a stack. `detail` is its cost-centre stack, if it has one */
    SHAPE_PINNED,     /* the same, for a byte array in a pinned block */
    SHAPE_HOLES,      /* the rest of such a block */
    SHAPE_EVALUATING, /* a thunk that a running thread is evaluating */
    SHAPE_ROOT,
    SHAPE_THREAD,    /* with its stack, less the frames. `detail` tells where it waits */
    SHAPE_REGISTERS, /* of a running thread */
    SHAPE_CONSTANT, /* a top-level one. `info` is of the thunk that it was, and `detail` its address
                     */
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
    ROLE_WIDE_SLICE, /* the same, in pairs of bytes */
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

/* Adds the shape if it is new. NULL for an object whose info pointer is none. */
Shape *shapes_find(Shapes *shapes, ShapeKey key);

/* The same for an object, and quicker. */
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
