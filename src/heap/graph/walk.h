/* Finds every live object of an image, from its roots. */
#pragma once

#include "heap/graph/graph.h"
#include "heap/image/image.h"

/* Returns a graph that borrows from `image`, or NULL if out of memory. The walk overwrites the
 * copied heap, so it cannot be walked twice. */
Graph *walk_image(Image *image);
