/* --run: a run of the program, and then the plan's passes on its log. */
#pragma once

#include "run/inputs/baselines.h"
#include "run/launch/launcher.h"

/* An error means that it could not be run. A program that fails is reported as a message. */
bool run_once(Launcher *launcher, const Baselines *baselines, GError **error);
