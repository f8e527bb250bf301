/* The part of the decoder for events about the run rather than the profile: the process, markers,
 * threads and sparks. It passes garbage collection on to gc_events.h. */
#pragma once

#include "formats/eventlog/gc_events.h"
#include "profile/builder.h"

typedef struct {
    Builder *builder;
    LogParts wanted;
    uint16_t capability; /* of the events now being read */
    GcDecoder gc;
    GArray *sparks; /* the counters that each capability last reported */
} RunDecoder;

void run_decoder_init(RunDecoder *decoder, Builder *builder, LogParts wanted);
void run_decoder_clear(RunDecoder *decoder);

/* For a new run, whose counters start from zero. */
void run_decoder_restart(RunDecoder *decoder);

/* As their namesakes in events.h. `time` replaces the event's own. */
bool run_decoder_wants(const RunDecoder *decoder, uint16_t id);
bool run_decoder_event(RunDecoder *decoder, const Event *event, Nanos time);
void run_decoder_interrupt(RunDecoder *decoder);
