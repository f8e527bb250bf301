/* The first pass: reads each input, judges it, writes its numbers, and keeps its sketches. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/baseline.h"
#include "run/inputs/result.h"

/* Returns an InputResult for each input. The baselines must outlive them. Unless `given` is NULL,
 * it is taken over, and is the only input. */
GPtrArray *read_inputs(const RunContext *run, const Baselines *baselines, Input *given);

/* Prepares an input for the run's query. Fails if its `failure` is set or --strict forbids it. */
bool input_prepare(Input *input, const RunContext *run, GError **error);
