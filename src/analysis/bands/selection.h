/* The rows of a table that lie in an answer's window, by group. */
#pragma once

#include "analysis/bands/groups.h"

typedef struct {
    const Samples *samples;
    size_t first_row; /* the one at the answer's first time */
    Groups *groups;
} Selection;
