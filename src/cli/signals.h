/* What SIGINT, SIGTERM and SIGHUP do. */
#pragma once

#include <stdbool.h>

/* Call it before any thread starts. A signal then ends the program, but never while a temporary
 * file exists. If the run `winds_up`, the first one only sets the flag that is returned. */
const _Atomic bool *signals_watch(bool winds_up);
