/* --diagnose: runs of the program, each chosen from what the last showed, and then the diagnosis of
 * their logs. */
#pragma once

#include "run/inputs/baseline.h"
#include "run/launch/launcher.h"

/* An error means that it could not be run. One that fails still gets a diagnosis, undecided. */
bool run_to_diagnose(Launcher *launcher, const Baselines *baselines, GError **error);
