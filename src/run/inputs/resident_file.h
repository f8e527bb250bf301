/* Keeps a process's resident sizes in a file beside its log, and finds them there again. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"

typedef struct Recorder Recorder;

char *resident_path_for(const char *log);

/* Samples until it is freed. `hp_file` is the run's .hp file, or NULL. Earlier samples of the same
 * process are kept, and a file that has something else is never replaced. */
Recorder *recorder_start(uint32_t pid, const char *log, const char *hp_file, GError **error);
bool recorder_process_ended(const Recorder *recorder);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

/* Does nothing if the log has no such file. */
void resident_load(Profile *profile, const char *log);
