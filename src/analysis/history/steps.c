#include "analysis/history/steps.h"

#include "analysis/compare/noise.h"

#include <math.h>

enum {
    NEIGHBOURS = 4,    /* on each side, whose differences are the drift at a label */
    LEVEL_LABELS = 10, /* on each side, over which a step is averaged out of noise */
    MIN_LEVEL_LABELS = 4,
    MIN_NOISY_LABELS = 8,
    MIN_CREEP_LABELS = 2,
    MAX_SMOOTHING = 200,
    MIN_FLIPS = 3, /* two are one spike, or one step and its repair */
};

static const double MIN_STEP = 0.025;
static const double LEVEL_WIDTH = 0.1; /* of the gap between two levels */
static const double MAX_LUMP = 0.08;
static const double STEP_DEVIATIONS = 4.5;
static const double CREEP_DEVIATIONS = 4.5;

/* Copies the values with one-label spikes flattened. The last label of a drift, just before a step
 * the other way, is not a spike. */
static double *without_spikes(const double *logs, size_t count)
{
    double *levels = g_memdup2(logs, count * sizeof *logs);
    const bool drifts = values_drift(logs, count);
    for (size_t i = 1; i + 1 < count; i++) {
        const double middle =
            fmax(fmin(logs[i - 1], logs[i]), fmin(fmax(logs[i - 1], logs[i]), logs[i + 1]));
        levels[i] =
            drifts && fabs(logs[i] - middle) < fabs(logs[i + 1] - logs[i - 1]) ? logs[i] : middle;
    }
    return levels;
}

/* The noise of a series. If runs vary at all, spikes count too: a peak is often caught or
 * missed. */
static double noise_along(const double *logs, size_t count)
{
    const double typical = deviation_along(logs, count);
    if (typical < NEGLIGIBLE_DEVIATION) {
        return typical;
    }
    g_autofree double *levels = without_spikes(logs, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (logs[i] - levels[i]) * (logs[i] - levels[i]);
    }
    return fmax(typical, sqrt(squares / (double)count));
}

static bool stands_out_from_drift(const double *levels, size_t count, size_t at)
{
    double drifts[2 * NEIGHBOURS];
    size_t known = 0;
    for (size_t i = MAX(at, NEIGHBOURS + 1U) - NEIGHBOURS; i <= at + NEIGHBOURS && i < count; i++) {
        if (i != at) {
            drifts[known++] = fabs(levels[i] - levels[i - 1]);
        }
    }
    return known < 3 || fabs(levels[at] - levels[at - 1]) > 2.5 * median_of(drifts, known);
}

/* True if the change at `at` is small and most nearby labels move the same way. A real creep is
 * uneven, since the censuses fall elsewhere in a program that has changed. */
static bool is_part_of_creep(const double *logs, const double *levels, size_t count, size_t at)
{
    const double change = levels[at] - levels[at - 1];
    size_t alike = 0;
    size_t known = 0;
    for (size_t i = MAX(at, NEIGHBOURS + 1U) - NEIGHBOURS; i <= at + NEIGHBOURS && i < count; i++) {
        known += i != at;
        alike +=
            i != at && copysign(1, change) * (logs[i] - logs[i - 1]) > NEGLIGIBLE_DEVIATION / 2;
    }
    return fabs(change) < MAX_LUMP && known >= NEIGHBOURS && 8 * alike >= 5 * known;
}

/* The sum of squares that a step at `at` explains; 0 if the step is too small, or fits little
 * better than one slope. */
static double evidence_for(const double *logs, size_t from, size_t at, size_t to, double noise)
{
    const double left = (double)(at - from);
    const double right = (double)(to - at);
    const double step = mean_of(logs + at, to - at) - mean_of(logs + from, at - from);
    if (fabs(step) < fmax(MIN_STEP, STEP_DEVIATIONS * noise * sqrt(1 / left + 1 / right))) {
        return 0;
    }
    const double count = left + right;
    double moment = 0;
    for (size_t i = from; i < to; i++) {
        moment += ((double)(i - from) - (count - 1) / 2) * logs[i];
    }
    const double by_step = step * step * left * right / count;
    const double by_slope = moment * moment / (count * (count * count - 1) / 12);
    return by_step > by_slope + 2 * noise * noise ? by_step : 0;
}

/* Adds the steps between `from` and `to` that show only in the average of several labels. */
static void add_faint_steps(GArray *steps, const double *logs, size_t from, size_t to, double noise)
{
    size_t best = 0;
    double most = 0;
    for (size_t at = from + MIN_LEVEL_LABELS; at + MIN_LEVEL_LABELS <= to + 1; at++) {
        const bool possible = at + MIN_LEVEL_LABELS <= to;
        const double evidence =
            possible ? evidence_for(logs, MAX(at, from + LEVEL_LABELS) - LEVEL_LABELS, at,
                                    MIN(at + LEVEL_LABELS, to), noise)
                     : 0;
        if (evidence > most) {
            best = at;
            most = evidence;
        } else if (most > 0 && (!possible || at >= best + MIN_LEVEL_LABELS)) {
            g_array_append_vals(steps, &(Step){.at = best}, 1);
            from = best;
            most = 0;
        }
    }
}

static void measure_steps(GArray *steps, const double *logs, size_t count, size_t reach)
{
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        const size_t before = MIN(reach, step->at - (i > 0 ? step[-1].at : 0));
        const size_t after = MIN(reach, (i + 1 < steps->len ? step[1].at : count) - step->at);
        step->before = mean_of(logs + step->at - before, before);
        step->after = mean_of(logs + step->at, after);
    }
}

GArray *steps_find(const double *logs, size_t count)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    const double noise = noise_along(logs, count);
    const bool noisy = noise >= NEGLIGIBLE_DEVIATION;
    g_autofree double *levels = without_spikes(logs, count);
    const double least =
        fmax(MIN_STEP, STEP_DEVIATIONS * G_SQRT2 * noise * (count < MIN_NOISY_LABELS ? 2 : 1));
    const bool drifts = values_drift(logs, count);
    size_t from = 0;
    for (size_t at = 1; at <= count; at++) {
        const bool unconfirmed = noisy && (at == 1 || at + 1 == count);
        const bool jump =
            at < count && fabs(levels[at] - levels[at - 1]) > least * (unconfirmed ? 1.5 : 1) &&
            stands_out_from_drift(levels, count, at) && !is_part_of_creep(logs, levels, count, at);
        if (noisy && !drifts && (jump || at == count)) {
            add_faint_steps(steps, logs, from, at, noise);
        }
        if (jump) {
            g_array_append_vals(steps, &(Step){.at = at}, 1);
            from = at;
        }
    }
    measure_steps(steps, levels, count, noisy && !drifts ? LEVEL_LABELS : 1);
    return steps;
}

Flips flips_find(const double *logs, size_t count)
{
    double low = logs[0];
    double high = logs[0];
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, logs[i]);
        high = fmax(high, logs[i]);
    }
    Flips flips = {0, expm1(high - low)};
    for (size_t i = 1; i < count; i++) {
        if (fmin(logs[i] - low, high - logs[i]) > LEVEL_WIDTH * (high - low)) {
            return (Flips){0};
        }
        flips.count += fabs(logs[i] - logs[i - 1]) > (high - low) / 2;
    }
    return flips.count >= MIN_FLIPS && high - low >= MIN_STEP ? flips : (Flips){0};
}

/* A moving average over `width` labels, with the falls and the large steps taken out. */
static double *smoothed(const double *logs, size_t count, const GArray *steps, double least_step,
                        size_t width)
{
    double *levels = without_spikes(logs, count);
    double offset = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        if (next < steps->len && g_array_index(steps, Step, next).at == i) {
            const double rise =
                g_array_index(steps, Step, next).after - g_array_index(steps, Step, next).before;
            offset += rise > log1p(least_step) || rise < 0 ? rise : 0;
            next++;
        }
        levels[i] -= offset;
    }
    double sum = mean_of(levels, width) * (double)width;
    for (size_t i = 0; i + width <= count; i++) {
        const double first = levels[i];
        levels[i] = sum / (double)width;
        sum += i + width < count ? levels[i + width] - first : 0;
    }
    return levels;
}

Creep creep_find(const double *logs, size_t count, const GArray *steps, double least_step,
                 double least)
{
    const double noise = noise_along(logs, count);
    const bool noisy = noise >= NEGLIGIBLE_DEVIATION;
    if (count <= (noisy ? MIN_NOISY_LABELS : MIN_CREEP_LABELS)) {
        return (Creep){0};
    }
    const size_t width = noisy ? CLAMP(count / 6, 3U, (size_t)MAX_SMOOTHING) : 1;
    g_autofree double *levels = smoothed(logs, count, steps, least_step, width);
    const size_t last = count - width;
    double low = levels[0];
    for (size_t i = 0; i <= last; i++) {
        low = fmin(low, levels[i]);
    }
    const double rise = levels[last] - low;
    const double error = noise * sqrt(2 / (double)width);
    if (expm1(rise) <= least * (1 + 1e-9) || rise <= CREEP_DEVIATIONS * error) {
        return (Creep){0};
    }
    const double near = fmax(0.01 * rise, error);
    Creep creep = {last, 0, expm1(rise)};
    while (levels[creep.from] > low + near) {
        creep.from--;
    }
    for (creep.to = creep.from; levels[creep.to] < levels[last] - near;) {
        creep.to++;
    }
    creep.from += width / 2;
    creep.to += width / 2;
    return creep;
}
