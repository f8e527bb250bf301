/* The part of the decoder for events about the process, its markers, its threads and its sparks. */
#pragma once

#include "formats/eventlog/framing.h"
#include "profile/builder.h"

/* The spark counters that one capability last reported. */
typedef struct {
    uint64_t totals[SPARK_KIND_COUNT];
} SparkCounters;

/* Whether run_event_decode has a use for events with this id. */
bool run_event_is_wanted(LogParts wanted, uint16_t id);
/* Returns false if the event is malformed. `sparks` is a zero-filled array of SparkCounters, which
 * grows as needed. `time` replaces the event's own. */
bool run_event_decode(Builder *builder, GArray *sparks, const Event *event, uint16_t capability,
                      Nanos time);
