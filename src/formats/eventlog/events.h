/* Decodes the payloads of events and feeds the builder. */
#pragma once

#include "formats/eventlog/framing.h"
#include "formats/parts/batch.h"

typedef struct Decoder Decoder;

Decoder *decoder_new(Builder *builder, LogParts wanted);
void decoder_free(Decoder *decoder);

/* Call this after each header. The table tells which generation of events to expect. */
void decoder_begin_stream(Decoder *decoder, const EventTable *table);

/* Call this after the end-of-data marker. */
void decoder_end_stream(Decoder *decoder);

/* Events that follow belong to `capability`. `opened` is the block marker's timestamp. */
void decoder_begin_block(Decoder *decoder, uint16_t capability, Nanos opened);

/* Whether events with this id are of any use; the others need not be passed in. */
bool decoder_wants(const Decoder *decoder, uint16_t id);

/* Returns false if the event cannot be what the runtime wrote at this point. */
bool decoder_event(Decoder *decoder, const Event *event);

typedef struct {
    BandRun run;
    const uint8_t *starts[BAND_RUN + 1]; /* of each event, and of what follows the last */
    Nanos earliest;                      /* of their times */
} BandEvents;

/* Parses the run of variable-size band events at the start of `bytes`, stopping at anything unusual
 * or outside the given times. */
void band_events_parse(Bytes bytes, const Identities *known, Nanos earliest, Nanos latest,
                       BandEvents *events);

static inline Nanos band_event_time(const BandEvents *events, size_t index)
{
    return load_u64(events->starts[index] + 2);
}

/* Adds such a run to the open census, and returns how many bytes it consumed. */
size_t decoder_take_bands(Decoder *decoder, Bytes bytes, Nanos earliest, Nanos latest);

/* Adds bands that another thread has decoded. False, with no effect, if they are out of place. */
bool decoder_take_piece(Decoder *decoder, Batch *batch, const Piece *piece);

/* Forgets what a gap in the current block has left incomplete. */
void decoder_interrupt(Decoder *decoder);

/* How many censuses were begun, or partly seen, but not kept. */
uint64_t decoder_lost_censuses(const Decoder *decoder);

/* Whether the time profiler wrote to this log, which is how most logs get corrupted. */
bool decoder_saw_time_profile(const Decoder *decoder);
