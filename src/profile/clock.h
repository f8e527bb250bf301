/* A monotonic map from a log's timestamps to seconds with certain pauses taken out. */
#pragma once

#include "profile/profile.h"

typedef enum {
    CLOCK_PROGRAM,
    CLOCK_WALL,
    CLOCK_MUTATOR,
    CLOCK_ALLOCATION, /* reads bytes allocated so far in place of seconds */
    CLOCK_CENSUS,     /* counts censuses in place of seconds, where their times are false */
    CLOCK_KIND_COUNT,
} ClockKind;

/* How much of each census the clock leaves out. */
typedef enum {
    CENSUS_COST_NONE,
    CENSUS_COST_DUMP, /* only the writing: the log has no GC events */
    CENSUS_COST_WALK, /* the walk over the heap too */
    CENSUS_COST_COUNT,
} CensusCost;

typedef struct {
    ClockKind kind;
    CensusCost census;
    double removed; /* seconds, over the whole log */
} ClockFacts;

typedef struct Clock Clock;

/* The clock nearest to `wanted` that the profile supports: a .hp file has only its own mutator
 * clock, and without GC events the mutator clock gives way to the program clock. The allocation
 * clock needs a profile with allocations. */
Clock *clock_new(const Profile *profile, ClockKind wanted);
void clock_free(Clock *clock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clock, clock_free)

ClockFacts clock_facts(const Clock *clock);
/* In seconds, unless the clock counts something else. */
double clock_reading(const Clock *clock, Nanos wall);

/* The latest wall time at which the clock reads no more than `reading`. */
Nanos clock_wall_time(const Clock *clock, double reading);

/* Of Nanos, in order and beginning with 0: the wall times at which a clock of seconds stops or
 * starts, or at which the allocation clock moves. */
GArray *clock_corners(const Clock *clock);

/* Parses a reading as people type it: "1.5", "200ms", or on the allocation clock "64M". */
bool clock_parse(ClockKind kind, const char *text, double *reading);

extern const char *const CLOCK_NAMES[CLOCK_KIND_COUNT + 1]; /* ends in NULL */
extern const char *const CENSUS_COST_NAMES[CENSUS_COST_COUNT + 1];
