/* Finds every live object of an image, from its roots. */
#pragma once

#include "heap/graph/graph.h"
#include "heap/image/image.h"

/* The graph borrows from the image, whose copy of the heap it spoils for another walk. NULL if the
 * system has no room for it. */
Graph *walk_image(Image *image);
