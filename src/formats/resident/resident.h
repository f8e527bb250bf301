/* The file of a process's resident sizes that lies beside its log. It is a stored format, which
 * docs/memory.md defines; every released version must stay readable here. */
#pragma once

#include "profile/profile.h"

typedef struct {
    uint32_t pid;
    int64_t started; /* Unix time, in microseconds */
} ResidentHeader;

/* The file for a log: prog.resident for prog.eventlog.gz or prog.hp. */
#define RESIDENT_ENDING ".resident"

/* Whether these first bytes are those of a resident file, of any version. */
bool resident_recognise(Bytes start);

/* Whether `text` is a file of this version for the same process, so that samples can be added. */
bool resident_is_of(Bytes text, ResidentHeader header);

void resident_append_header(GString *out, ResidentHeader header);
/* `seconds` are since the process started. `hp_seconds` is the time of the newest census in the
 * run's .hp file, or NaN. */
void resident_append_sample(GString *out, double seconds, uint64_t anonymous, uint64_t mapped,
                            double hp_seconds);

/* Appends the last lines, which say how the run ended: FINISH_UNKNOWN if we did not start it. */
void resident_append_ending(GString *out, LaunchFacts launch);

/* Gives the profile the samples, or else a warning that says why not. `name` is the file's. */
void resident_attach(Profile *profile, Bytes text, const char *name);
