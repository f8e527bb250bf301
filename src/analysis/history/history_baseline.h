/* A history as a baseline. */
#pragma once

#include "analysis/history/history.h"

/* The recent runs of one benchmark that were measured as `run` was, less those under `label`, which
 * may be NULL: a build that is tried again is not its own baseline. NULL if there are none. */
Reference *history_reference(const History *history, const char *name, const RunSummary *run,
                             const char *label);
