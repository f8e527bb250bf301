/* What is left of a run for later ones to be compared with: a few figures for the whole heap, and
 * for each family of bands. It owns all that it refers to. */
#pragma once

#include "analysis/query/answer.h"

#include <math.h>

/* The figures by which runs are compared. Bands have only the peak and the mean. A figure that a
 * run's log does not give is NaN. */
typedef enum { MEASURE_PEAK, MEASURE_MEAN, MEASURE_ALLOCATION, MEASURE_COUNT } Measure;

extern const char *const MEASURE_NAMES[MEASURE_COUNT];

/* Nothing but a changing id tells the members of a family apart, so they count as one: their sizes
 * add up. */
typedef struct {
    Band name;
    double size[MEASURE_COUNT];
    bool growing;
    guint next; /* 1 + an index in `members`: a family's first, or a member's next; 0 for none */
} FamilySummary;

typedef struct {
    const char *file;
    Origin origin;
    ClockKind clock;
    Grouping grouping;
    const char *selection;
    Coverage coverage;

    double size[MEASURE_COUNT]; /* by which it is compared: `census`, or `live` if `by_live` */
    /* The peak and the mean of the censuses, and of the runtime's live bytes; NaN if unknown. */
    double census[MEASURE_ALLOCATION], live[MEASURE_ALLOCATION];
    bool by_live;
    /* How far each size may be off, as a fraction, because the heap is seen only at censuses. */
    double sampling_error[MEASURE_COUNT];
    double peak_time;
    RuntimeFigures runtime;
    Trend trend;      /* the worst of any band; undecided if leaks were not judged */
    GArray *families; /* of FamilySummary */
    GArray *members;  /* likewise: the bands of each family that has several */
    bool abridged;    /* it has only the largest families */

    GStringChunk *text;
} RunSummary;

static inline bool summary_has(const RunSummary *summary, Measure measure)
{
    return !isnan(summary->size[measure]);
}

RunSummary *summary_new(void);
void summary_free(RunSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunSummary, summary_free)

/* Has the run compared by its live bytes, if they are known. Two runs must go by the same figure,
 * so if the censuses of either miss much, both go by this. */
void summary_go_by_live(RunSummary *summary);
/* Estimates the live mean of a run that was stored with only its live peak. */
double live_mean_from_peak(const double census[MEASURE_ALLOCATION], double live_peak);

RunSummary *summary_copy(const RunSummary *summary);
