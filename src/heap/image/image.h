/* All that is copied from a Haskell process while it is held still. */
#pragma once

#include "heap/layout/thread.h"

/* A thread that was running. Its record has a stale stack pointer, its top frame may be half
 * built, and a register may have the only pointer to an object. */
typedef struct {
    uint64_t thread, stack_pointer, instruction;
    GArray *guesses; /* of uint64_t: words that may be pointers */
} Running;

/* Where a walk begins. `threads`, `weak_lists` and `stable` are arrays of uint64_t addresses. */
typedef struct {
    GArray *threads;    /* that have not finished */
    GArray *weak_lists; /* the first weak pointer of each list */
    GArray *stable;     /* what the stable pointers point to */
    GArray *running;    /* of Running */
} Roots;

typedef struct {
    uint64_t heap; /* its address */
    GArray *regions;
    Blocks blocks;
    Segments *segments;
    ThreadLayout layout;
    Roots roots;
    uint64_t collections; /* how many the runtime has made, of all generations */
} Image;

Image *image_new(uint64_t heap);
void image_free(Image *image);
void image_clear_roots(Image *image);

/* The copy of the object that `pointer` points to in the heap, if it is of this type; else NULL. */
const uint64_t *image_object(const Image *image, uint64_t pointer, ClosureType type);
/* The region that contains `address`, or NULL. */
const Region *image_region(const Image *image, uint64_t address);
