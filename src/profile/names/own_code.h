/* Tells a program's own modules from its libraries'. A log gives no cost centre's package, so this
 * goes by names and paths. */
#pragma once

#include <stdbool.h>

/* `location` is of something in the module, and `main_location` of something in Main; each may be
 * empty. */
bool own_module(const char *module, const char *location, const char *main_location);
