/* What -o, --format and --out-dir come to. */
#pragma once

#include "cli/settings.h"

/* Fills the plan's targets. A failure is an ERROR_USAGE. */
bool targets_derive(Settings *settings, GError **error);
