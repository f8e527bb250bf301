/* The runtime's options for --run, other than its pace: the breakdown, and what is logged. */
#pragma once

#include "run/launch/launcher.h"

/* True if the plan needs censuses. They are otherwise off, as they disturb other charts. */
bool run_takes_censuses(const Launcher *launcher);
/* Whether the program's eventlog can be read while it runs. */
bool run_flushes_eventlog(const Launcher *launcher);
/* Returns the -l flag to pass, or NULL if the user gives one. */
const char *run_log_flag(const Launcher *launcher);
/* Returns the breakdown and flush flags, or NULL if the build cannot give what the plan needs. */
GPtrArray *run_flags(const Launcher *launcher, GError **error);
