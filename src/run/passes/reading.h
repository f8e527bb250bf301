/* The first pass: reads each input, judges it, writes its numbers, and keeps its sketches. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/baseline.h"
#include "run/inputs/result.h"

/* Of InputResult, one for each input. The baselines must outlive them. It takes over `followed`,
 * which stands for the only input unless it is NULL. */
GPtrArray *read_inputs(const RunContext *run, const Baselines *baselines, Input *followed);
