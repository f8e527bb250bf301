/* A band's lowest and highest values along a run, in little room: all that the leak rule sees. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GROWTH_BUCKETS = 64, GROWTH_MIN_CENSUSES = 10 };

/* Divides the censuses among buckets of about equal count. */
typedef struct {
    size_t count, buckets;
    const double *times;
    double least; /* the smallest rise that matters; by default two 4 KiB runtime blocks */
} GrowthPlan;

/* One band's extremes in one bucket. Starts as zeros. */
typedef struct {
    float lowest, highest;
    uint32_t seen;
} Extremes;

/* A band's lowest and highest value in each bucket. */
typedef struct {
    double floor[GROWTH_BUCKETS], ceiling[GROWTH_BUCKETS];
} Envelope;

/* Returns false if there are too few censuses for a verdict. `times` must outlive the plan. */
bool growth_plan(GrowthPlan *plan, const double *times, size_t count);

size_t growth_first_census(const GrowthPlan *plan, size_t bucket);

static inline size_t growth_bucket(const GrowthPlan *plan, size_t census)
{
    return census * plan->buckets / plan->count;
}

static inline void extremes_note(Extremes *extremes, float value, uint32_t censuses)
{
    extremes->lowest = extremes->seen == 0 || value < extremes->lowest ? value : extremes->lowest;
    extremes->seen += censuses;
    extremes->highest = value > extremes->highest ? value : extremes->highest;
}

void extremes_join(Extremes *extremes, Extremes more);
/* A census that was never noted counts as zero. */
void envelope_set(Envelope *envelope, const GrowthPlan *plan, size_t bucket, Extremes extremes);
Envelope envelope_of(const GrowthPlan *plan, const uint64_t *values);

/* The envelope of `whole` less `part`. It is rough, since their extremes need not coincide. */
Envelope envelope_without(const GrowthPlan *plan, const Envelope *whole, const Envelope *part);
