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

typedef enum { GROWTH_NOT_APPLICABLE, GROWTH_TOO_FEW, GROWTH_CHECKED } GrowthCheck;

typedef struct {
    bool growing;
    double rate; /* of the floor, in bytes per second, whether growing or not */
} Growth;

typedef struct {
    size_t start[GROWTH_STRETCHES + 1]; /* indexes of censuses */
    const double *times;
} GrowthPlan;

/* One band's lowest and highest value in each stretch. Starts as zeros. */
typedef struct {
    uint64_t lowest[GROWTH_STRETCHES], highest[GROWTH_STRETCHES];
    uint32_t seen[GROWTH_STRETCHES];
} Floors;

/* Returns false if there are too few censuses for a verdict. `times` must outlive the plan. */
bool growth_plan(GrowthPlan *plan, const double *times, size_t count);

/* The stretch that a census belongs to, or -1 if it comes before them all. */
int growth_stretch(const GrowthPlan *plan, size_t census);

/* A census that is never noted counts as zero. */
static inline void floors_note(Floors *floors, int stretch, uint64_t value)
{
    if (floors->seen[stretch]++ == 0 || value < floors->lowest[stretch]) {
        floors->lowest[stretch] = value;
}
if (value > floors->highest[stretch]) {
floors->highest[stretch] = value;
}
}

/* The size of the heap against which a rise matters or not. */
double growth_yardstick(const GrowthPlan *plan, const uint64_t *totals);

Growth growth_judge(const GrowthPlan *plan, const Floors *floors, double yardstick);
Growth growth_judge_values(const GrowthPlan *plan, const uint64_t *values, double yardstick);
