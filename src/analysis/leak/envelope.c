#include "analysis/leak/envelope.h"

#include <math.h>

bool growth_plan(GrowthPlan *plan, const double *times, size_t count)
{
    *plan = (GrowthPlan){count, count < GROWTH_BUCKETS ? count : GROWTH_BUCKETS, times, 8192};
    return count >= GROWTH_MIN_CENSUSES;
}

size_t growth_first_census(const GrowthPlan *plan, size_t bucket)
{
    return (bucket * plan->count + plan->buckets - 1) / plan->buckets;
}

void extremes_join(Extremes *extremes, Extremes more)
{
    if (more.seen > 0) {
        extremes_note(extremes, more.lowest, more.seen);
        extremes->highest = fmaxf(extremes->highest, more.highest);
    }
}

void envelope_set(Envelope *envelope, const GrowthPlan *plan, size_t bucket, Extremes extremes)
{
    const bool always_there =
        extremes.seen == growth_first_census(plan, bucket + 1) - growth_first_census(plan, bucket);
    envelope->floor[bucket] = always_there ? (double)extremes.lowest : 0;
    envelope->ceiling[bucket] = (double)extremes.highest;
}

Envelope envelope_of(const GrowthPlan *plan, const uint64_t *values)
{
    Envelope envelope = {{0}, {0}};
    for (size_t bucket = 0, census = 0; bucket < plan->buckets; bucket++) {
        Extremes extremes = {0};
        for (const size_t end = growth_first_census(plan, bucket + 1); census < end; census++) {
            extremes_note(&extremes, (float)values[census], 1);
        }
        envelope_set(&envelope, plan, bucket, extremes);
    }
    return envelope;
}

Envelope envelope_without(const GrowthPlan *plan, const Envelope *whole, const Envelope *part)
{
    Envelope rest = {{0}, {0}};
    for (size_t i = 0; i < plan->buckets; i++) {
        rest.floor[i] = whole->floor[i] - part->floor[i];
        rest.ceiling[i] = whole->ceiling[i] - part->ceiling[i];
    }
    return rest;
}
