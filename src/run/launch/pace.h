/* Chooses how often a run takes a census. */
#pragma once

#include "run/launch/program_run.h"

/* The runtime's options that a pace of bytes sets or depends on, ending in NULL. */
extern const char *const PACE_FLAGS[];

/* The results of a run without censuses. */
typedef struct {
    Finish finish;
    char *failure;      /* as program_run_failure gives it */
    uint64_t allocated; /* 0 if the runtime did not report it */
    double seconds;     /* CPU time outside the collector */
    uint64_t resident;  /* at its peak; 0 if it was not sampled */
} Measurement;

/* Runs the program without censuses. Its files are named after `name`. */
bool pace_measure(const Launcher *launcher, const char *name, const char *announcement,
                  Measurement *measurement, GError **error);
void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)

/* Paces a run for about `censuses`: by allocation, unless that would need a vast nursery. */
Pace pace_for_censuses(const Measurement *measurement, double censuses);
/* Paces by allocation, at a power of two, so that the pace seldom changes with the program. */
Pace pace_for_comparing(const Measurement *measurement);

/* Guesses an interval from the time limit, and from how long the same command last ran. */
Pace pace_guessed(const Launcher *launcher);
