/* Chooses how often a run takes a census. */
#pragma once

#include "run/launch/program_run.h"

/* The runtime's options that a pace of bytes sets or depends on, ending in NULL. */
extern const char *const PACE_FLAGS[];

/* What a run without censuses came to. */
typedef struct {
    Finish finish;
    char *failure;      /* as program_run_failure gives it */
    uint64_t allocated; /* 0 if it did not say */
    double seconds;     /* outside the collector */
    uint64_t resident;  /* at its peak; 0 if it was not sampled */
} Measurement;

/* Makes such a run, whose files have this name. */
bool pace_measure(const Launcher *launcher, const char *name, const char *announcement,
                  Measurement *measurement, GError **error);
void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)

/* For about so many censuses: by allocation, unless that would take a vast nursery. */
Pace pace_for_censuses(const Measurement *measurement, double censuses);
/* Always by allocation, and a power of two, so that it seldom changes with the program. */
Pace pace_for_comparing(const Measurement *measurement);

/* For a run of unknown length: from its time limit, and how long the same command ran last. */
Pace pace_guessed(const Launcher *launcher);
