/* Keeps reading the only input while it grows, and rewrites the outputs as censuses arrive. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/baseline.h"

/* Ends with the outputs and messages of a plain run on the bytes that were read. */
/* If we started the log's writer, `writer_gone` ends the input, and an interrupt does not.
 * Otherwise it is NULL. Returns whether a gate cut the following short. */
bool follow_input(const RunContext *run, const Baselines *baselines,
                  const _Atomic bool *writer_gone);
