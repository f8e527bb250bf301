/* The bounds that a block sets on its events, and their use to resume reading after damage. */
#pragma once

#include "formats/eventlog/framing.h"
#include "input/source.h"

typedef struct {
    uint64_t end; /* the offset just past it */
    Nanos earliest, latest;
    uint16_t capability;
} Block;

/* Stands for the block while the reader is outside any. Very old logs have no blocks. */
static const Block NO_BLOCK = {UINT64_MAX, 0, LIMIT_TIME, GLOBAL_CAPABILITY};

static inline bool block_allows(const Block *block, Nanos time)
{
    return time >= block->earliest && time <= block->latest;
}

/* Fills *block from the `marker` found at `offset`. Returns false if the marker is implausible. */
bool block_parse(const Event *marker, uint64_t offset, Block *block);

/* Skips at least one byte, and on to the next header, end of data or run of believable events.
 * Returns false if the input ends first. */
bool recovery_find_footing(Source *source, const EventTable *table, Block *block);

/* Whether a payload is really a run of events, swallowed by one whose length is garbage. */
bool recovery_hides_events(const EventTable *table, Bytes payload, const Block *block);

enum { USUAL_HEADER_BYTES = 8192 };

/* Whether a header that cannot be read went through a conversion of text. */
bool recovery_mangled_as_text(Bytes header);
