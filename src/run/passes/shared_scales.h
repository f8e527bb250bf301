/* The second pass: settles what the figures of a batch share. */
#pragma once

#include "run/inputs/result.h"
#include "run/plan.h"

/* False, with a message, if the colours file is unreadable. Call it before anything is written. */
bool check_colours(const PicturePlan *pictures, GPtrArray *messages);
/* Returns one figure of all the inputs, or NULL if the plan wants none or no input was read. */
Figure *share_figure(const Plan *plan, const GPtrArray *results);

/* Gives every band its colour, and adds new ones to the colours file, which other runs may share.
 * Returns NULL if that file cannot be read. */
Palette *share_colours(const PicturePlan *pictures, const GPtrArray *results, const Figure *grid,
                       GPtrArray *messages);
/* Tells each figure how far its axes must reach. */
void share_axes(const PicturePlan *pictures, const GPtrArray *results);
