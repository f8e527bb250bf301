/* One leak, as values. explanation.c has the words for them. */
#pragma once

#include "analysis/diagnosis/sightings.h"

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

/* What the structure of a leak shows to be at fault. Each cause has one remedy. */
typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_THUNK_CHAIN,
    CAUSE_CLOSURE_CHAIN,
    CAUSE_CONTAINER,
    CAUSE_QUEUE,
    CAUSE_CONSTANT,
    CAUSE_SLICES,
    CAUSE_FRAGMENTATION,
    CAUSE_DEEP_STACK,
    CAUSE_BLOCKED_THREADS,
    CAUSE_STABLE_POINTERS,
    CAUSE_WEAK_POINTERS,
    CAUSE_COMPACT_REGION,
    CAUSE_LATE_FINALIZERS,
    CAUSE_MALLOC,
    CAUSE_HEAP_SIZE,
    CAUSE_COUNT,
} Cause;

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
    GROUND_IN_HEAP, /* a snapshot shows its objects in the pile, or on the path to it */
} Ground;

typedef struct {
    Ground ground; /* none if nothing is named */
    Binding binding;
    double share; /* of the rise in that log */
    const Observation *seen;
} Culprit;

enum { LONGEST_PATH = 8 };

/* What a snapshot shows of a finding. It is all zeros for one that comes from logs, and has no rows
 * for memory that is outside the heap. */
typedef struct {
    const Holder *pile;
    const Holder *path[LONGEST_PATH]; /* from a root to the row that shows the cause */
    size_t steps;
    const Holder *above;      /* the row that the path's last hangs from */
    Binding caller;           /* the program's own code, if the maker is a library's */
    const SourceLine *source; /* of the maker or the caller; may be NULL */
    const char *source_location;
    uint64_t finalized; /* how many of its objects have a finalizer */
    uint64_t outside;   /* how many of the finding's bytes are outside GHC's heap */
    bool is_abridged;   /* steps are left out after the path's first */
    bool is_in_record;  /* `above` is a constructor of the program's own */
    bool is_in_sort;
} Structure;

typedef struct {
    LeakKind kind;
    uint64_t bytes;
    const Observation *seen; /* the log that shows the kind, or else the growth */
    Culprit made_by, held_by;
    Culprit contents; /* for thunks: who makes what they hold, if that is another binding */
    Cause cause;
    double share; /* of the rise, or of the peak */
    Structure structure;
} Finding;

/* The heap at its fullest. */
typedef struct {
    uint64_t bytes;
    double seconds;
    GArray *findings;        /* of Finding, the largest first; empty without snapshots */
    const Sighting *largest; /* with the most live data and C memory together; NULL if none */
} Peak;

/* The fullest log with each view; NULL where there is none. */
typedef struct {
    const Observation *of[VIEW_OTHER + 1];
} Views;
