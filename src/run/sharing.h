/* The second pass: settles what the figures of a batch share. */
#pragma once

#include "run/plan.h"
#include "run/result.h"

/* With the colours of the plan's file, if it has one. */
Palette *load_palette(const Plan *plan, GError **error);
/* Gives every band its colour, and adds the new ones to that file. */
bool share_colours(const Plan *plan, Palette *palette, const GPtrArray *results, GError **error);
/* Tells each figure how far its axes must reach. */
void share_axes(const Plan *plan, const GPtrArray *results);
