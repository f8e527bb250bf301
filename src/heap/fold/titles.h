/* Says what a crowd is, in the words of the source. */
#pragma once

#include "heap/fold/crowds.h"

/* The row for a crowd, without its key. Its strings belong to `pool` or to the crowd's sort. */
Holder crowd_describe(const Crowd *crowd, GStringChunk *pool);
