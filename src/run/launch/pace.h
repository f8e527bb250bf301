/* How often a run takes a census. */
#pragma once

#include "run/launch/launcher.h"

/* One of the two is set. */
typedef struct {
    uint64_t bytes; /* allocated between censuses */
    double seconds;
} Pace;

/* The runtime's options that a pace of bytes sets or depends on, ending in NULL. */
extern const char *const PACE_FLAGS[];

void pace_add_flags(Pace pace, GPtrArray *flags);

/* What a run without censuses came to. */
typedef struct {
    Ending ending;
    uint64_t allocated; /* 0 if it did not say */
    double seconds;     /* outside the collector */
} Measurement;

/* The name of that run's files. */
extern const char MEASURING_RUN[];

bool pace_measure(const Launcher *launcher, const char *announcement, Measurement *measurement,
                  GError **error);

/* For about so many censuses: by allocation, unless that would take a vast nursery. */
Pace pace_for_censuses(Measurement measurement, double censuses);
/* Always by allocation, and a power of two, so that it seldom changes with the program. */
Pace pace_for_comparing(Measurement measurement);

/* That of this program's latest run in the plan's history or baselines; all 0 if none has one. */
Pace pace_recorded(const Launcher *launcher);
/* For a run of unknown length: from its time limit, and how long the same command ran last. */
Pace pace_guessed(const Launcher *launcher);
