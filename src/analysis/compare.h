/* How one run's summary differs from another's. */
#pragma once

#include "analysis/summary.h"
#include "base/error.h"

typedef enum { CHANGE_KEPT, CHANGE_NEW, CHANGE_VANISHED } ChangeKind;

/* Of one family of bands. */
typedef struct {
    Band name;
    ChangeKind kind;
    double mean, baseline_mean;
    uint64_t peak, baseline_peak;
} Change;

typedef struct {
    RunSummary *run;
    const RunSummary *baseline; /* borrowed */
    /* As fractions of the baseline's. A rise from nothing counts as a rise from one byte. */
    double peak_change, mean_change;
    GArray *changes; /* of Change, the largest first */
} Comparison;

/* Takes over `run`. Fails if the two divide the heap in different ways; lesser differences are
 * added to `warnings`. */
Comparison *comparison_new(RunSummary *run, const RunSummary *baseline, GPtrArray *warnings,
                           GError **error);
void comparison_free(Comparison *comparison);

static inline double change_in_mean(const Change *change)
{
    return change->mean - change->baseline_mean;
}

static inline double change_in_peak(const Change *change)
{
    return (double)change->peak - (double)change->baseline_peak;
}

const char *change_kind_name(ChangeKind kind);
