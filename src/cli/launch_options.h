/* The options with which hp2chart starts a program. */
#pragma once

#include "cli/option.h"

extern const Option LAUNCH_OPTIONS[];
