/* Lists the crowds that are large enough to matter as the rows of a tree, each with its key. */
#pragma once

#include "heap/fold/crowds.h"

/* Adds the rows of the tree at `root` to `holders`. A row's small children are merged into one. */
void rows_list(const Crowd *root, Holders *holders);
