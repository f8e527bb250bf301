/* What the options mean together. */
#pragma once

#include "cli/settings.h"

/* Once all options are in: completes the plan, and rejects combinations that make no sense. */
bool settings_complete(Settings *settings, GError **error);
