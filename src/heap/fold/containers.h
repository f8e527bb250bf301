/* The constructors of the common containers, so that all the nodes of one can be a single row. */
#pragma once

#include "profile/holders.h"

typedef struct {
    const char *name, *plural;

} Container;

typedef struct {
    const Container *container;
    const char *module, *constructor;
    uint32_t spine;    /* a bit for each pointer that leads to more of the same container */
    uint32_t elements; /* how many elements this constructor adds */
    uint32_t value;    /* which pointer is the element, or its value if it has a key too */
    HolderKind
        through; /* another kind of object that the spine passes through; HOLDER_ROOT if none */
} ContainerPart;

extern const Container LIST_CONTAINER;

/* NULL if the constructor is part of no container that we know. */
const ContainerPart *container_part(const char *module, const char *constructor);
