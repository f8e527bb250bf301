/* Says how to build a program so that its snapshots name code by binder and line. */
#pragma once

#include "process/executable.h"
#include "run/plan.h"

/* Where the plan's command is cabal's or stack's, this is that whole command with the flags added,
 * as in "run hp2chart --diagnose -- cabal run …". The caller frees it. */
char *lines_advice(const Plan *plan, const Executable *executable);
