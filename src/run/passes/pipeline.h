/* The passes from inputs to outputs. They run once, or with --follow at each refresh. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* Reads the plan's inputs and publishes them. Returns a list of InputResult. Unless `given` is
 * NULL, it is taken over, and is the only input. */
GPtrArray *write_outputs(const RunContext *run, const Baselines *baselines, Input *given);

/* The passes after reading, for a list of InputResult: the history, overviews and pictures.
 * `baselines` may be NULL. */
void publish_results(const RunContext *run, const Baselines *baselines, const GPtrArray *results);
