/* What a sort of object is called, and the sorts of everything in a heap but constructors. */
#pragma once

#include "heap/fold/containers.h"
#include "heap/layout/shapes.h"
#include "heap/names/code_name.h"

typedef struct {
    HolderKind kind;
    /* Objects of unrelated types have this sort, so meeting it twice on a path is no sign of a
     * recursive structure. */
    bool generic;
    bool holes, updates; /* as in a Holder */
    const char *stem;    /* tells it from every other sort, in any run of the program */
    /* For a constructor, its own name and module. For a thread, where it waits. */
    CodeName name;
    const char *one, *many; /* "thunk", "thunks"; NULL for a constructor */
    const char *state;      /* of a thread: "waiting on an MVar" */
    const Container *container;
} Sort;

/* The sort of a shape that is not a constructor, with `stem` and `name` unset. It is generic unless
 * the shape has code that could name it. */
Sort runtime_sort(const Shape *shape);

/* The sort of the variable that this constructor is only a box around; else NULL. */
const Sort *runtime_sort_in_box(const char *module, const char *constructor);
