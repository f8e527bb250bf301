/* Reduces a view to what a picture can show. */
#pragma once

#include "analysis/view.h"

/* A copy that owes nothing to the profile, and whose size depends on `columns` alone. Of the times
 * in each of `columns` equal parts of the axis, which ends at `x_max` if that is positive, it
 * keeps those with the highest and the lowest total. Figures are still those of the whole. */
View *view_sketch(const View *view, size_t columns, double x_max);

/* What is drawn for a value at `index`: the value itself, or for ticky its rate. */
double view_height(const View *view, uint64_t value, size_t index);
