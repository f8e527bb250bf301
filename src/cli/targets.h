/* Works out the output files from -o, --format, --out-dir and --overview. */
#pragma once

#include "cli/settings.h"

/* Fills the plan's targets. A failure is an ERROR_USAGE. */
bool targets_derive(Settings *settings, GError **error);
