#include "analysis/growth.h"

#include <glib.h>
#include <math.h>

enum { BODY_STRETCHES = GROWTH_STRETCHES - 1, MIN_RISING_STEPS = 3, MIN_CENSUSES_IN_NOISE = 12 };

static const double WARM_UP_SHARE = 0.4; /* of the time */
static const double EXIT_SHARE = 0.08;   /* of the censuses */
static const double MIN_RISE = 0.03;     /* of the heap */
static const double MIN_STEP = 0.04;     /* of the rise: anything less is level */
static const double MAX_FALL = 0.12;     /* of the rise */
static const double MIN_LATE_RISE = 0.2; /* of the rise, in the second half of the steps */

static const double MIN_RISE_IN_NOISE = 0.35; /* of the swing between floor and ceiling */
static const double MIN_STEP_IN_NOISE = 0.15; /* of the rise */

bool growth_plan(GrowthPlan *plan, const double *times, size_t count)
{
    if (count < GROWTH_MIN_CENSUSES || times[count - 1] <= times[0]) {
        return false;
    }
    const size_t exiting = MAX(count >= 20 ? 3U : 2U, (size_t)(EXIT_SHARE * (double)count));
    const size_t end = count - exiting;
    const double warm = times[0] + WARM_UP_SHARE * (times[count - 1] - times[0]);
    size_t first = 0;
    while (first + BODY_STRETCHES < end && times[first] < warm) {
        first++;
    }
    for (size_t i = 0; i <= BODY_STRETCHES; i++) {
        plan->start[i] = first + (end - first) * i / BODY_STRETCHES;
    }
    plan->start[GROWTH_STRETCHES] = count;
    plan->times = times;
    return true;
}

int growth_stretch(const GrowthPlan *plan, size_t census)
{
    int stretch = GROWTH_STRETCHES - 1;
    while (stretch >= 0 && census < plan->start[stretch]) {
        stretch--;
    }
    return stretch;
}

void extremes_join(Extremes *extremes, Extremes more)
{
    if (more.seen > 0) {
        extremes_note(extremes, more.lowest);
        extremes->highest = MAX(extremes->highest, more.highest);
        extremes->seen += more.seen - 1;
    }
}

double growth_yardstick(const GrowthPlan *plan, const uint64_t *totals)
{
    double sum = 0;
    for (size_t i = plan->start[0]; i < plan->start[BODY_STRETCHES]; i++) {
        sum += (double)totals[i];
    }
    return sum / (double)(plan->start[BODY_STRETCHES] - plan->start[0]);
}

/* A floor may end level only if it has been level for as long before, as on a staircase. */
static bool keeps_rising(const double *floor, size_t last)
{
    const double rise = floor[last] - floor[0];
    size_t rising = 0;
    size_t level_run = 0;
    size_t longest_pause = 0;
    double highest = floor[0];
    bool ever_falls = false;
    for (size_t i = 1; i <= last; i++) {
        if (floor[i] < highest - MAX_FALL * rise) {
            return false;
        }
        if (floor[i] - floor[i - 1] >= MIN_STEP * rise) {
            longest_pause = rising > 0 ? MAX(longest_pause, level_run) : 0;
            level_run = 0;
            rising++;
        } else {
            level_run++;
        }
        ever_falls |= floor[i] < floor[i - 1] - MIN_STEP * rise;
        highest = fmax(highest, floor[i]);
    }
    const bool staircase = longest_pause > 0 && !ever_falls;
    return (rising >= MIN_RISING_STEPS || staircase) && level_run <= longest_pause &&
           floor[last] - floor[last / 2] >= MIN_LATE_RISE * rise;
}

/* Under a short-lived saw-tooth the floors of single stretches are luck. Over thirds they are
 * steadier, and the band is growing if its floor and its ceiling both climb from each to the next.
 * Returns the rise of the floor, or 0. */
static double rise_under_noise(const double *floor, const Extremes *stretches)
{
    double low[3];
    double high[3];
    for (size_t i = 0; i < 3; i++) {
        low[i] = fmin(floor[2 * i], floor[2 * i + 1]);
        high[i] = (double)MAX(stretches[2 * i].highest, stretches[2 * i + 1].highest);
    }
    const double rise = low[2] - low[0];
    const double swing = (high[0] + high[1] + high[2] - low[0] - low[1] - low[2]) / 3;
    const double least_step =
        fmin(fmin(low[1] - low[0], low[2] - low[1]), fmin(high[1] - high[0], high[2] - high[1]));
    const bool noisy = swing > 0.75 * rise; /* a smooth climb swings by half its rise */
    return noisy && rise >= MIN_RISE_IN_NOISE * swing && least_step >= MIN_STEP_IN_NOISE * rise
               ? rise
               : 0;
}

static double rate_of(const GrowthPlan *plan, double rise, size_t stretch)
{
    const double seconds = plan->times[plan->start[stretch]] - plan->times[plan->start[0]];
    return seconds > 0 ? rise / seconds : 0;
}

Growth growth_judge(const GrowthPlan *plan, const Extremes stretches[GROWTH_STRETCHES],
                    double yardstick)
{
    double floor[GROWTH_STRETCHES];
    for (size_t i = 0; i < GROWTH_STRETCHES; i++) {
        const bool always_there = stretches[i].seen == plan->start[i + 1] - plan->start[i];
        floor[i] = always_there ? (double)stretches[i].lowest : 0;
    }
    /* A drop at the very end is the program exiting, and is no evidence either way. */
    const size_t last =
        BODY_STRETCHES - (floor[BODY_STRETCHES] < floor[BODY_STRETCHES - 1] ? 1 : 0);
    const double rise = floor[last] - floor[0];
    const double least_rise = fmax(1, MIN_RISE * yardstick);
    if (rise >= least_rise && keeps_rising(floor, last)) {
        return (Growth){true, rate_of(plan, rise, last)};
    }
    const double noisy_rise = rise_under_noise(floor, stretches);
    const bool enough = plan->start[BODY_STRETCHES] - plan->start[0] >= MIN_CENSUSES_IN_NOISE;
    return enough && noisy_rise >= least_rise ? (Growth){true, rate_of(plan, noisy_rise, 4)}
                                              : (Growth){false, rate_of(plan, rise, last)};
}

Growth growth_judge_values(const GrowthPlan *plan, const uint64_t *values, double yardstick)
{
    Extremes stretches[GROWTH_STRETCHES] = {{0}};
    for (size_t i = plan->start[0]; i < plan->start[GROWTH_STRETCHES]; i++) {
        extremes_note(&stretches[growth_stretch(plan, i)], values[i]);
    }
    return growth_judge(plan, stretches, yardstick);
}
