/* Finds the lines of source that the trees of snapshots point to. */
#pragma once

#include "analysis/diagnosis/sightings.h"

/* Fills sightings->sources, and corrects the rows whose location the source shows to be false. A
 * file is looked for in `folders`, a list that ends in NULL, and in the packages up to two levels
 * below them; then in `beside`. `built` is the Unix time of the executable: a file that was changed
 * later counts only where it still fits the names. */
void sources_look_up(Sightings *sightings, const char *const *folders, const char *beside,
                     int64_t built);
