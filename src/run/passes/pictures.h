/* The last pass: from figures to picture files. */
#pragma once

#include "run/files/destinations.h"

/* `results` holds InputResult and `rows` holds OverviewRow. `grid` is NULL unless one figure shows
 * all the inputs. `messages` receives the messages that concern no single input. */
void draw_pictures(const RunContext *run, const GPtrArray *results, const GPtrArray *rows,
                   const Figure *grid, const Palette *palette, GPtrArray *messages);
