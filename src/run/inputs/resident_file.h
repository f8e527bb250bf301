/* Keeps a process's resident sizes in a file beside its log, and finds them there again. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"

typedef struct Recorder Recorder;

char *resident_path_for(const char *log);

/* Samples until it is freed. If `hp_file` is the run's .hp file, each sample notes its newest
 * census; it may be another log, or NULL. Earlier samples of the same process are kept, and a file
 * that has something else is never replaced. */
Recorder *recorder_start(uint32_t pid, const char *log, const char *hp_file, GError **error);
bool recorder_process_ended(const Recorder *recorder);
/* The time of the newest census in the .hp file; 0 or NaN if there is none. */
double recorder_census_time(const Recorder *recorder);
/* Stops sampling, and returns the highest anonymous size. */
uint64_t recorder_stop(Recorder *recorder);
/* Notes how the run ended, which recorder_free then writes. */
void recorder_set_ending(Recorder *recorder, LaunchFacts launch);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

/* Does nothing if the log has no such file. */
void resident_load(Profile *profile, const char *log);
