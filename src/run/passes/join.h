/* The pass between reading and drawing: one answer from what was kept of every input. */
#pragma once

#include "run/files/destinations.h"

/* Of InputResult: what there is to draw. That is `results` themselves, unless the plan's kind joins
 * its inputs; then it is one result in their place, or none if no input could be read. */
GPtrArray *join_inputs(const RunContext *run, GPtrArray *results);
