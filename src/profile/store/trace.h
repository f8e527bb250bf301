/* A compact list of timed values, for what a log repeats at every collection: a few bytes each. */
#pragma once

#include "base/units.h"

#include <glib.h>

typedef struct {
    Nanos time;
    uint64_t value;
} Reading;

/* All zero is an empty trace. */
typedef struct {
    GString *bytes;
    size_t count;
    Reading last;
} Trace;

typedef struct {
    const uint8_t *at;
    size_t left;
    Reading reading;
} TraceCursor;

void trace_add(Trace *trace, Nanos time, uint64_t value);
Trace trace_copy(const Trace *trace);
void trace_clear(Trace *trace);

/* Visits the readings in the order added: `while (trace_next(&cursor)) use(cursor.reading)`. */
TraceCursor trace_start(const Trace *trace);
bool trace_next(TraceCursor *cursor);

/* An array of Reading in time order; equal times keep the order added. */
GArray *trace_sorted(const Trace *trace);
/* The time of the latest reading; 0 if there is none. */
Nanos trace_latest_time(const Trace *trace);

/* Orders any structs that begin with their time. */
int compare_by_time(const void *left, const void *right);
