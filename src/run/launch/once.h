/* --run: one run of the program, and then the plan's passes on its log. */
#pragma once

#include "run/inputs/baseline.h"
#include "run/launch/launcher.h"

/* An error means that there is no log. A program that fails is reported as it happens. */
bool run_once(const Launcher *launcher, const Baselines *baselines, GError **error);
