/* Steps through the events of a stream, and checks that each is plausible. The reader of the whole
 * log gives them to the decoder, and the reader of a part collects them in a batch. */
#pragma once

#include "formats/eventlog/events.h"
#include "formats/eventlog/recovery.h"

enum { QUICK_IDS = 256 };

typedef enum {
    STEP_ON,
    STEP_HEADER, /* a header comes next */
    STEP_CLOSE,  /* the end of the stream's data comes next */
    STEP_BLOCK,  /* a block marker comes next */
    STEP_DAMAGE,
    STEP_CUT,
    STEP_END,
} Step;

/* What one stream's header says, and which of its events are wanted. */
typedef struct {
    EventTable table;
    bool wanted[QUICK_IDS];
    uint8_t skip[QUICK_IDS]; /* by id: the size of an event that can be skipped unread, or 0 */
    uint64_t low_payloads;   /* four bits for each of the lowest ids: the payload to skip */
} Sieve;

/* Fills the rest of the sieve from its table. */
void sieve_prepare(Sieve *sieve, const Decoder *decoder);

typedef struct {
    Source *source;
    const Sieve *sieve;
    Decoder *decoder; /* exactly one of these two is set */
    Batch *batch;
    Block block;
} Reader;

/* Reads on for a while, and returns STEP_ON, or what it has met and not consumed. For STEP_BLOCK,
 * *marker is that event, until the source is next used. */
Step reader_advance(Reader *reader, Event *marker);

/* Forgets the block if `offset` is past its end. */
static inline void reader_reach(Reader *reader, uint64_t offset)
{
    if (offset >= reader->block.end) {
        reader->block = NO_BLOCK;
    }
}
