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
void segments_free(Segments *segments);

/* Lists the segments anew, and copies those that may have changed. */
bool segments_copy(Segments *segments, const ProcessView *view, const GArray *regions);

/* Of Segment, by address. */
const GArray *segments_all(const Segments *segments);
/* NULL if the address is in none. */
const Segment *segments_find(const Segments *segments, uint64_t address);
/* NULL unless one segment has all these bytes. They need not be aligned. */
const uint8_t *segments_bytes(const Segments *segments, uint64_t address, uint64_t size);
/* 0 if no segment has it. */
uint64_t segments_word(const Segments *segments, uint64_t address);
bool segments_have_code(const Segments *segments, uint64_t address);
/* The string at `address`, as the program was built with it. Nothing that the program has read or
 * computed can pass for a name. */
Bytes segments_name(const Segments *segments, uint64_t address);
