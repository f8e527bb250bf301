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
    Origin origin; /* as its logs will have it, for the rules on what a runtime can do */
    UserFlags flags;
    KeptInput *input;
    KeptFiles *files; /* NULL until launcher_claim_folder */
} Launcher;

Launcher *launcher_open(const RunContext *run, GError **error);
/* Call it once the command is known to be sound, and before the first run. */
bool launcher_claim_folder(Launcher *launcher, const char *owner, GError **error);
void launcher_free(Launcher *launcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Launcher, launcher_free)

/* A message about the program. */
void launcher_say(const Launcher *launcher, Severity severity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool launcher_has_eventlog(const Launcher *launcher);
/* Where the files of the run of that name are, less their endings. */
char *launcher_stem(const Launcher *launcher, const char *name);
