/* Gathers evidence by running a program under the runtime's profiler, once for each question. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/launch/launcher.h"

/* Fails if the program takes no runtime options, or has some that clash with the profiler's. */
bool hunt_is_possible(const Launcher *launcher, GError **error);
/* Moves an earlier hunt's logs to "previous", so that they are not mistaken for this diagnosis's.
 */
bool hunt_set_logs_aside(const Launcher *launcher, GError **error);
/* Fails only if the program could not be run. If the program itself fails, that is evidence. The
 * evidence's `unread` must say why there are no snapshots. */
bool hunt_in_runs(const Launcher *launcher, Inquiry *inquiry, GError **error);
