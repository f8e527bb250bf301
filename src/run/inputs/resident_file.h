/* Keeps a process's resident sizes in a file beside its log, and finds them there again. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"

typedef struct Recorder Recorder;

/* Samples the process until recorder_finish. If `hp_file` is the run's .hp file, each sample notes
 * its newest census; it may also be another log, or NULL. Earlier samples of the same process are
 * kept, and a file that holds anything but samples is never replaced. */
Recorder *recorder_start(uint32_t pid, const char *log, const char *hp_file, GError **error);
bool recorder_process_ended(const Recorder *recorder);
/* The time of the newest census in the .hp file; 0 or NaN if there is none. */
double recorder_census_time(const Recorder *recorder);
/* Stops sampling, writes how the run ended, and frees the recorder. Returns the highest anonymous
 * resident size that was sampled. */
uint64_t recorder_finish(Recorder *recorder, LaunchFacts launch);

/* Adds the resident sizes that are kept beside `log` to the profile, if there are any. */
void resident_load(Profile *profile, const char *log);
