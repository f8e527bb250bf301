/* One leak, as values. explanation.c has the words for them. */
#pragma once

#include "analysis/diagnosis/observation.h"

typedef enum {
    LEAK_UNKNOWN, /* no log divides the heap by closure type */
    LEAK_THUNKS,
    LEAK_DATA,
    LEAK_STACK,
    LEAK_THREADS,
    LEAK_PINNED,
    LEAK_FOREIGN,
    LEAK_HEAP_SIZE,
} LeakKind;

/* True for memory that no census counts, so that no further profile can name it. */
static inline bool is_outside_censuses(LeakKind kind)
{
    return kind == LEAK_FOREIGN || kind == LEAK_HEAP_SIZE;
}

/* Why a binding is named. */
typedef enum {
    GROUND_NONE,
    GROUND_MAKES,
    GROUND_MAKES_THUNKS,
    GROUND_MAKES_CONTENTS,
    GROUND_STARTS_THREADS,
    GROUND_MAKES_BUFFERS,
    GROUND_MAKES_HANDLERS,
    GROUND_RETAINS,
    GROUND_CONSTANT,
    GROUND_FILLS_CONTAINER,
} Ground;

typedef struct {
    Ground ground; /* none if nothing is named */
    Binding binding;
    double share; /* of the rise in that log */
    const Observation *seen;
} Culprit;

typedef struct {
    LeakKind kind;
    uint64_t bytes;
    const Observation *seen; /* the log that shows the kind, or else the growth */
    Culprit made_by, held_by;
    Culprit contents; /* for thunks: who makes what they hold, if that is another binding */
} Finding;

/* The fullest log with each view; NULL where there is none. */
typedef struct {
    const Observation *of[VIEW_OTHER + 1];
} Views;
