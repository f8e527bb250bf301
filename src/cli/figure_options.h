/* The section of the option table with which an author makes a figure their own. */
#pragma once

#include "cli/option.h"

extern const Option FIGURE_OPTIONS[];
