/* Options that are accepted, but do nothing with the others or with these outputs. */
#pragma once

#include "cli/settings.h"

/* Adds a warning to the plan for each option that has no effect. Call it after targets_derive.
 * `style` is the style as the user gave it, before --log overrides it. */
void warn_of_idle_options(Settings *settings, PlotStyle style);
