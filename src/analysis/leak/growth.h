/* The leak rule: a band is growing if its floor rises along a line to the end of the run, and is
 * not slowing. docs/growth.md explains it to users.
 *
 * It goes by the order of the censuses rather than their times. The runtime takes one for each
 * interval of the program's own work, whereas time also passes in collections that lengthen as the
 * heap grows, which would make a steady leak seem to slow. */
#pragma once

#include "analysis/leak/envelope.h"

typedef enum {
    GROWTH_NOT_APPLICABLE,
    GROWTH_NO_TIMES,
    GROWTH_TOO_FEW,
    GROWTH_CHECKED,
    GROWTH_NO_EVIDENCE
} GrowthCheck;

/* From the least to the most alarming. */
typedef enum { TREND_STEADY, TREND_ROSE_AND_FELL, TREND_UNDECIDED, TREND_GROWING } Trend;

typedef struct {
    Trend trend;
    /* Of the floor, for each unit of time, whatever the trend; NaN if the times are too coarse. */
    double rate;
} Growth;

/* Applies the leak rule to `band`. `heap` is the envelope of the totals. */
Growth growth_judge(const GrowthPlan *plan, const Envelope *band, const Envelope *heap);

/* Corrects the growth of the remainder band. It counts as growing only if a real band or the whole
 * heap is, as `worst` tells; otherwise folding would change the verdict. */
Growth growth_of_remainder(Growth own, Trend worst);

static inline bool is_growing(Growth growth)
{
    return growth.trend == TREND_GROWING;
}

const char *trend_name(Trend trend);
/* The rate for sorting by: 0 if it is not known. */
double known_rate(Growth growth);
