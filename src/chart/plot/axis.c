#include "chart/plot/axis.h"

#include <glib.h>

/* The least of 1, 2 and 5 times a power of ten that is at least `rough`. */
static double round_step(double rough)
{
    const double power = pow(10, floor(log10(rough)));
    const double digit = rough / power;
    if (digit <= 2 + 1e-9) {
        return digit <= 1 + 1e-9 ? power : 2 * power;
    }
    return digit <= 5 + 1e-9 ? 5 * power : 10 * power;
}

static Axis make_axis(Axis axis, double most_ticks, double least_step)
{
    const double rough = (axis.high - axis.low) / fmax(most_ticks, 2) / axis.magnitude.size;
    axis.step = fmax(round_step(rough) * axis.magnitude.size, least_step);
    axis.first = fabs(ceil(axis.low / axis.step - 1e-9)) * axis.step;
    axis.count = (size_t)fmax(0, floor((axis.high - axis.first) / axis.step + 1e-9) + 1);
    return axis;
}

static Axis axis_for_counts(double low, double high, double most_ticks)
{
    const Axis axis = {.low = low, .high = high, .magnitude = {"", 1}, .unit = UNIT_COUNT};
    return make_axis(axis, most_ticks, 1);
}

Axis axis_along(double low, double high, const Notation *notation, double most_ticks)
{
    if (notation->along == ALONG_CENSUSES) {
        return axis_for_counts(low, high, most_ticks);
    }
    Magnitude magnitude = notation->along == ALONG_BYTES ? notation_magnitude(notation, high)
                                                         : time_magnitude(high - low);
    if (notation->along == ALONG_OTHER) {
        magnitude = (Magnitude){notation->along_unit, 1};
    }
    return make_axis((Axis){.low = low, .high = high, .magnitude = magnitude}, most_ticks, 1e-9);
}

Axis axis_for_values(double high, Unit unit, const Notation *notation, double most_ticks)
{
    if (unit == UNIT_COUNT || (unit == UNIT_BYTES && !notation_in_bytes(notation))) {
        Axis axis = axis_for_counts(0, high, most_ticks);
        axis.magnitude.name = notation->bare_counts ? "" : notation->value_unit;
        return axis;
    }
    const Magnitude magnitude =
        unit == UNIT_PERCENT ? (Magnitude){"%", 1} : notation_magnitude(notation, high);
    return make_axis((Axis){.high = high, .magnitude = magnitude, .unit = unit}, most_ticks, 1);
}

Axis axis_for_range(double low, double high, const Notation *notation, double most_ticks)
{
    Axis axis = axis_for_values(high, UNIT_BYTES, notation, most_ticks);
    const double least = fmin(low - 0.1 * (high - low), 0.8 * high);
    if (axis.unit != UNIT_BYTES || least < 0.3 * high) {
        return axis;
    }
    axis.low = least;
    axis = make_axis(axis, most_ticks - 1, 1);
    axis.low = floor(least / axis.step) * axis.step;
    axis.first = axis.low;
    axis.count = (size_t)floor((axis.high - axis.low) / axis.step + 1e-9) + 1;
    return axis;
}

Axis axis_extended(Axis axis, double high, double most_ticks)
{
    axis.high = high;
    return make_axis(axis, most_ticks, 1);
}

/* Binary steps divide 1024 evenly, so that every label is round. */
Axis axis_logarithmic(double low, double high, Unit unit, const Notation *notation,
                      double most_ticks)
{
    static const double FACTORS[2][5] = {{2, 4, 32, 1024, 1048576}, {10, 10, 100, 1000, 1e6}};
    Axis axis = axis_for_values(high, unit, notation, most_ticks);
    const double *factors = FACTORS[notation->decimal || axis.unit == UNIT_COUNT];
    axis.logarithmic = true;
    axis.decimal = notation->decimal;
    low = fmax(1, fmin(low, high / 4));
    axis.high = fmax(high, 2);
    for (size_t i = 0;
         i < G_N_ELEMENTS(FACTORS[0]) && (i == 0 || (double)axis.count > fmax(most_ticks, 2) + 1);
         i++) {
        axis.step = factors[i];
        axis.low = axis.first = pow(axis.step, floor(log(low) / log(axis.step) + 1e-9));
        axis.count = (size_t)(log(axis.high / axis.low) / log(axis.step) + 1e-9) + 1;
    }
    return axis;
}

Shown axis_number(const Axis *axis, size_t index)
{
    const double value = axis_tick(axis, index) / axis->magnitude.size;
    const double decimals = -floor(log10(axis->step / axis->magnitude.size) + 1e-9);
    return axis->unit == UNIT_COUNT ? show_quantity(value, UNIT_COUNT)
                                    : show_decimal(value, (int)fmax(decimals, 0));
}

Shown axis_label(const Axis *axis, size_t index)
{
    if (axis->logarithmic && axis->unit != UNIT_COUNT) {
        const double value = axis_tick(axis, index);
        const Magnitude unit = notation_magnitude(&(Notation){.decimal = axis->decimal}, value);
        return shown("%.0f %s%s", value / unit.size, unit.name,
                     axis->unit == UNIT_BYTES_PER_SECOND ? "/s" : "");
    }
    Shown label = axis_number(axis, index);
    if (axis_tick(axis, index) > 0 && axis->magnitude.name[0] != '\0') {
        g_strlcat(label.text, axis->unit == UNIT_PERCENT ? "" : " ", sizeof label.text);
        g_strlcat(label.text, axis->magnitude.name, sizeof label.text);
        g_strlcat(label.text, axis->unit == UNIT_BYTES_PER_SECOND ? "/s" : "", sizeof label.text);
    }
    return label;
}
