/* The first pass: reads each input, judges it, writes its numbers, and keeps its sketches. */
#pragma once

#include "run/baseline.h"
#include "run/result.h"
#include "run/writing.h"

/* Of InputResult, one for each input. The baselines must outlive them. It takes over `followed`,
 * which stands for the only input unless it is NULL. */
GPtrArray *read_inputs(const RunContext *run, const Baselines *baselines, Input *followed);
/* Writes the files of words that gather all inputs. */
void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages);
