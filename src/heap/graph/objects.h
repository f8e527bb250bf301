/* Walks the objects of the heap. */
#pragma once

#include "heap/graph/walker.h"

/* Visits all that is pending, and all that it leads to in the heap. It stops at a fault. */
void objects_visit_pending(Walker *walker);

/* Where `pointer` leads once indirections are followed, as a collection would leave it. */
uint64_t objects_resolve(Walker *walker, uint64_t pointer);
