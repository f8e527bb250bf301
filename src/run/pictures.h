/* The last pass: from figures to picture files. */
#pragma once

#include "run/writing.h"

/* `results` are of InputResult, and `rows` of OverviewRow. `messages` gets what concerns no one
 * input. */
void draw_pictures(const RunContext *run, const GPtrArray *results, const GPtrArray *rows,
                   const Palette *palette, GPtrArray *messages);
