/* What --help and --help-all print. */
#pragma once

#include <stdbool.h>

char *help_text(bool all);
