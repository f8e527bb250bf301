/* The section of the option table that holds hp2ps's flags. */
#pragma once

#include "cli/option.h"

extern const Option HP2PS_FLAGS[];
