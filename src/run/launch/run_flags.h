/* The runtime's options for --run, other than its pace: the breakdown, and what is logged. */
#pragma once

#include "run/launch/launcher.h"

/* Other charts are the better for a run that no census interrupts. */
bool run_takes_censuses(const Launcher *launcher);
/* Whether its eventlog can be read while it runs. */
bool run_flushes_eventlog(const Launcher *launcher);
/* NULL if the user gives one. */
const char *run_log_flag(const Launcher *launcher);
/* Of char *: the others. NULL if the build cannot give what the plan needs. */
GPtrArray *run_flags(const Launcher *launcher, GError **error);
