/* The map from info tables to the source that -finfo-table-map builds into a program. It is found
 * by its form, among the static data, so a stripped program has it too. */
#pragma once

#include "heap/copy/segments.h"
#include "heap/names/code_name.h"

/* Returns the entries of every module, for info_map_find. */
GArray *info_map_read(const Segments *segments);

/* The name of the code at `info`; empty if it is not in the map. A stack frame without a label gets
 * that of the function to which it returns. */
CodeName info_map_find(const GArray *map, const Segments *segments, GStringChunk *pool,
                       uint64_t info);
