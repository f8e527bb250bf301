/* Gathers evidence by running a program under the runtime's profiler, once for each question. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/launch/launcher.h"

/* Fails only if the program could not be run. If the program itself fails, that is evidence. */
bool hunt_in_runs(Launcher *launcher, Inquiry *inquiry, GError **error);
