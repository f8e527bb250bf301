/* --run: a run of the program, and then the plan's passes on its log. */
#pragma once

#include "run/inputs/baselines.h"
#include "run/launch/launcher.h"

/* Fails only if the program could not be run. If the program itself fails, that is a message. */
bool run_once(Launcher *launcher, const Baselines *baselines, GError **error);
