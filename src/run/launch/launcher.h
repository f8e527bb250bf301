/* What every run of the plan's program shares: how it was built, its input, and its folder. */
#pragma once

#include "process/kept_input.h"
#include "run/files/destinations.h"
#include "run/launch/kept_files.h"
#include "run/launch/user_flags.h"

typedef struct {
    const RunContext *run;
    Brood *brood;
    Program *program;
    Origin origin; /* what its logs will say; tells what its runtime can do */
    UserFlags flags;
    KeptInput *input;
    KeptFiles *files; /* NULL until launcher_claim_folder */
} Launcher;

Launcher *launcher_open(const RunContext *run, GError **error);
/* Claims the folder for logs. Call it after the command is checked, and before the first run. */
bool launcher_claim_folder(Launcher *launcher, const char *owner, GError **error);
void launcher_free(Launcher *launcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launcher, launcher_free)

/* Sends the observer a message about the program. */
void launcher_say(const Launcher *launcher, Severity severity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool launcher_has_eventlog(const Launcher *launcher);
/* Returns the path, without an ending, of the files of the run `name`. */
char *launcher_stem(const Launcher *launcher, const char *name);
