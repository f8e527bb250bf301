/* What SIGINT, SIGTERM and SIGHUP do. */
#pragma once

#include <stdbool.h>

/* Call it before any thread starts. A signal then ends the program, but never while a temporary
 * file exists. With `winds_up`, the first signal only sets the bool that the result points to. */
const _Atomic bool *signals_watch(bool winds_up);
