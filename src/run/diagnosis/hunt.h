/* Gathers evidence by running a program under the runtime's profiler, once for each question. */
#pragma once

#include "kinds/diagnosis/inquiry.h"
#include "run/launch/launcher.h"

/* An error means that it could not be run. How a program failed is a part of the evidence. */
bool hunt_in_runs(Launcher *launcher, Inquiry *inquiry, GError **error);
