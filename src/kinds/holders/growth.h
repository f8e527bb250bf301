/* What grew between two snapshots. */
#pragma once

#include "profile/holders.h"

/* Returns a table from each row's key to the row. The table borrows from `holders`. */
GHashTable *holders_by_key(const Holders *holders);

/* The same tree, in which each row owns only what it has gained. Rows without a gain below them are
 * left out, and the rest are put in order again. A row of fewer than `unseen` bytes, which the
 * baseline would not list, has gained nothing. */
Holders *holders_grown(const Holders *holders, GHashTable *before, uint64_t unseen);
