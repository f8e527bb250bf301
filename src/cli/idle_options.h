/* Options that are accepted, but do nothing with the others or with these outputs. */
#pragma once

#include "cli/settings.h"

/* Adds a warning for each to the plan, whose targets are settled. `style` is the one that was asked
 * for. */
void warn_of_idle_options(Settings *settings, PlotStyle style);
