/* What is left of a run for later ones to be compared with: a few figures for the whole heap, and
 * for each family of bands. It owns all that it refers to. */
#pragma once

#include "analysis/query.h"

/* Nothing but a changing id tells the members of a family apart, so they count as one: their means
 * add up, and the peak is that of the largest. */
typedef struct {
    Band name;
    uint64_t peak;
    double mean;
} FamilySummary;

typedef struct {
    const char *file;
    Origin origin;
    ClockKind clock;
    Grouping grouping;
    const char *selection;

    uint64_t peak;
    double peak_time, mean;
    GArray *families; /* of FamilySummary */

    GStringChunk *text;
} RunSummary;

RunSummary *summary_new(void);
void summary_free(RunSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunSummary, summary_free)
