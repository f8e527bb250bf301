/* The program's own memory: its code, with the info tables, and its static data. What cannot change
 * is read from its files, and the rest is copied. */
#pragma once

#include "base/process_view.h"

typedef struct {
    Region region;
    Bytes bytes; /* may be shorter than the region */
    bool changes;
} Segment;

typedef struct Segments Segments;

Segments *segments_new(void);
/* The segments as their file has them, before the program has run. */
Segments *segments_of_file(const GArray *regions);
void segments_free(Segments *segments);

/* Lists the segments anew, and copies those that may have changed. */
bool segments_copy(Segments *segments, const ProcessView *view, const GArray *regions);

/* An array of Segment, sorted by address. */
const GArray *segments_all(const Segments *segments);
/* The segment that contains `address`, or NULL. */
const Segment *segments_find(const Segments *segments, uint64_t address);
/* The `size` bytes at `address`, which may be unaligned; NULL unless one segment has them all. */
const uint8_t *segments_bytes(const Segments *segments, uint64_t address, uint64_t size);
/* The word at `address`; 0 if no segment has it. */
uint64_t segments_word(const Segments *segments, uint64_t address);
bool segments_have_code(const Segments *segments, uint64_t address);
/* The string at `address`, or an empty one. A writable segment is read from its file, so that data
 * which the program has read or computed is never taken for a name. */
Bytes segments_name(const Segments *segments, uint64_t address);
