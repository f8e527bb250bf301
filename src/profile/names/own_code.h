/* Tells a program's own modules from its libraries'. A log gives no cost centre's package, so this
 * goes by names and paths. */
#pragma once

#include <stdbool.h>

/* True if `module` seems to be the program's own. `location` is any source location in it, and
 * `main_location` any in Main; each may be empty. */
bool own_module(const char *module, const char *location, const char *main_location);
