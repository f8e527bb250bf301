/* The part of the decoder for garbage collection, heap sizes and allocation. */
#pragma once

#include "formats/eventlog/framing.h"
#include "profile/profile.h"

typedef struct {
    Profile *profile;
    LogParts wanted;
    bool stats_seen;
    GArray *capabilities; /* what each last reported */
} GcDecoder;

void gc_decoder_init(GcDecoder *decoder, Profile *profile, LogParts wanted);
/* Adds any held-back allocation readings to the profile, and frees the decoder's memory. */
void gc_decoder_clear(GcDecoder *decoder);
/* Forgets each capability's state, since a new run's counters start from zero. */
void gc_decoder_restart(GcDecoder *decoder);

/* Whether events with this id are for gc_decoder_event. */
bool gc_event_is(uint16_t id);
/* These work like the decoder_ functions in events.h. `time` replaces the event's own. */
bool gc_decoder_event(GcDecoder *decoder, const Event *event, uint16_t capability, Nanos time);
void gc_decoder_interrupt(GcDecoder *decoder, uint16_t capability);
