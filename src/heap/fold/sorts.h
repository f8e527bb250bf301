/* What each shape of a graph is to a reader. Shapes that read the same are of one sort, and a row
 * of the tree has objects of one sort. */
#pragma once

#include "heap/fold/runtime_sorts.h"
#include "heap/layout/shapes.h"
#include "heap/names/names.h"

typedef struct {
    const Sort *sort;
    const ContainerPart *part; /* may be NULL */
    CodeName maker;            /* where a constructor or array was allocated */
    bool counts;               /* adds to Crowd.count; false for the box around a variable */
} Reading;

typedef struct {
    Reading *of_shape; /* by the shape's id */
    const Sort *shared;
    Naming naming;
    GHashTable *by_stem;
    GStringChunk *pool;
} Sorts;

Sorts *sorts_new(const Shapes *shapes, Names *names);
void sorts_free(Sorts *sorts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sorts, sorts_free)
