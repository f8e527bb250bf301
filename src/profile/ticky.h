/* The builder's bookkeeping for ticky counters; builder.h gives the contracts. */
#pragma once

#include "profile/names/definitions.h"

typedef struct TickyLog TickyLog;

TickyLog *ticky_log_new(Profile *profile);
void ticky_log_free(TickyLog *log);
size_t ticky_log_counter_count(const TickyLog *log);

void ticky_log_define(TickyLog *log, uint64_t id, uint16_t arity, Bytes kinds, Bytes name,
                      uint64_t info_table);
void ticky_log_begin_group(TickyLog *log, Nanos time);

/* Returns false if the sums over the run would exceed LIMIT_TOTAL. */
bool ticky_log_add(TickyLog *log, Nanos time, uint64_t id, const uint64_t ticks[TICK_COUNT],
                   bool cumulative);

/* Closes the last group. */
void ticky_log_close(TickyLog *log);

/* Finishes the ticks and names the counters of `profile`: the log's own, or a snapshot of it. */
void ticky_log_name(const TickyLog *log, Profile *profile, Definitions *definitions);
