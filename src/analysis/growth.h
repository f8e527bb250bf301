/* The leak rule: a band is growing if its floor keeps rising through the later part of the run.
 * docs/leaks.md explains it to users. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GROWTH_STRETCHES =
        7, /* six equal ones, then the censuses in which the program may be exiting */
    GROWTH_MIN_CENSUSES = 10,
};

typedef enum { GROWTH_NOT_APPLICABLE, GROWTH_NO_TIMES, GROWTH_TOO_FEW, GROWTH_CHECKED } GrowthCheck;

typedef struct {
    bool growing;
    double rate; /* of the floor, in bytes per second, whether growing or not */
} Growth;

typedef struct {
    size_t start[GROWTH_STRETCHES + 1]; /* indexes of censuses */
    const double *times;
} GrowthPlan;

/* One band's extremes in one stretch. Starts as zeros. */
typedef struct {
    uint64_t lowest, highest;
    size_t seen;
} Extremes;

/* Returns false if there are too few censuses for a verdict. `times` must outlive the plan. */
bool growth_plan(GrowthPlan *plan, const double *times, size_t count);

/* The stretch that a census belongs to, or -1 if it comes before them all. */
int growth_stretch(const GrowthPlan *plan, size_t census);

/* A census that is never noted counts as zero. */
static inline void extremes_note(Extremes *extremes, uint64_t value)
{
    const uint64_t lowest = extremes->seen++ == 0 ? UINT64_MAX : extremes->lowest;
    extremes->lowest = value < lowest ? value : lowest;
    extremes->highest = value > extremes->highest ? value : extremes->highest;
}

void extremes_join(Extremes *extremes, Extremes more);

/* The size of the heap against which a rise matters or not. */
double growth_yardstick(const GrowthPlan *plan, const uint64_t *totals);

Growth growth_judge(const GrowthPlan *plan, const Extremes stretches[GROWTH_STRETCHES],
                    double yardstick);
Growth growth_judge_values(const GrowthPlan *plan, const uint64_t *values, double yardstick);
