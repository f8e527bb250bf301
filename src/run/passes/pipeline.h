/* The passes from inputs to outputs: once in a plain run, and for each refresh of a followed one.
 */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* Of InputResult. It takes over `followed`, which stands for the only input unless it is NULL. */
GPtrArray *write_outputs(const RunContext *run, const Baselines *baselines, Input *followed);
