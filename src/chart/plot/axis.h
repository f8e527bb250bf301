/* Round ticks for an axis. */
#pragma once

#include "base/notation.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    double low, high;
    double first, step; /* of the ticks, in the same units */
    size_t count;
    Magnitude magnitude; /* what the labels count in */
    Unit unit;
    bool logarithmic; /* the step is then a factor, and each label has its own magnitude */
    bool decimal;
} Axis;

/* `most_ticks` is how many there is room for. `low` is less than `high`. The notation must outlive
 * the axis. */
Axis axis_along(double low, double high, const Notation *notation, double most_ticks);
Axis axis_for_values(double high, Unit unit, const Notation *notation, double most_ticks);

/* Makes a value axis that starts a little under `low`, or at zero if `low` is small. It spans at
 * least a fifth of `high`, so that noise stays small. */
Axis axis_for_range(double low, double high, const Notation *notation, double most_ticks);
/* Extends a value axis up to `high`, and keeps its magnitude. */
Axis axis_extended(Axis axis, double high, double most_ticks);
Axis axis_logarithmic(double low, double high, Unit unit, const Notation *notation,
                      double most_ticks);

static inline double axis_tick(const Axis *axis, size_t index)
{
    return axis->logarithmic ? axis->first * pow(axis->step, (double)index)
                             : axis->first + (double)index * axis->step;
}

/* Where `value` lies, from 0 at the low end to 1 at the high. */
static inline double axis_share(const Axis *axis, double value)
{
    if (axis->logarithmic) {
        return log(fmax(value, axis->low / 2) / axis->low) / log(axis->high / axis->low);
    }
    return (value - axis->low) / (axis->high - axis->low);
}

/* Each gives the text of a tick: the number alone, or the number with its unit. */
Shown axis_number(const Axis *axis, size_t index);
Shown axis_label(const Axis *axis, size_t index);
