/* Lists the crowds that are large enough to matter as the rows of a tree, each with its key. */
#pragma once

#include "heap/fold/crowds.h"

/* The children of a row that are too small become one row. */
void rows_list(const Crowd *root, Holders *holders);
