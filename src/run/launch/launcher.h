/* Runs the plan's program with some options for its runtime, and keeps what each run writes. */
#pragma once

#include "process/child.h"
#include "run/files/destinations.h"
#include "run/inputs/resident_file.h"
#include "run/launch/user_flags.h"

#include <sys/types.h>

typedef struct {
    const RunContext *run;
    Program *program;
    Origin origin; /* as its logs will have it, for the rules on what a runtime can do */
    GPtrArray *user_flags;
    char *folder;
    off_t input_start; /* negative unless standard input is a file, which can be read again */
} Launcher;

Launcher *launcher_open(const RunContext *run, GError **error);
void launcher_free(Launcher *launcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launcher, launcher_free)

/* A message about the program. */
void launcher_say(const Launcher *launcher, Severity severity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool launcher_has_eventlog(const Launcher *launcher);
/* Whether standard input has something that a repeated run would not get. */
bool launcher_input_is_pipe(void);
/* Where the files of the run of that name are, less their endings. */
char *launcher_stem(const Launcher *launcher, const char *name);

typedef struct {
    const char *name;         /* of its files */
    const char *announcement; /* what is said before its command */
    GPtrArray *flags;         /* of char *; it takes them over */
    bool logs, takes_censuses;
    bool measures; /* it writes the runtime's statistics, in place of any that the user asks for */
    bool repeatable; /* it gets the same input as any other, and its output goes to files */
} RunRequest;

typedef struct {
    char *stem;
    bool has_eventlog, has_hp;
    Child *child; /* NULL once it has been waited for */
    Recorder *recorder;
    Ending ending;
} ProgramRun;

ProgramRun *launcher_start(const Launcher *launcher, RunRequest request, GError **error);
void program_run_wait(ProgramRun *run);
/* The log with the most in it: the eventlog, unless a crash lost its end. NULL if there is none. */
char *program_run_log(const ProgramRun *run);
void program_run_free(ProgramRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramRun, program_run_free)
