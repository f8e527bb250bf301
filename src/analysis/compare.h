/* Compares a heap view with that of another run. */
#pragma once

#include "analysis/view.h"
#include "base/error.h"

/* Sets the view's baseline, which must outlive it, and its changes. Fails if the two divide the
 * heap in different ways. */
bool compare_views(View *view, const View *baseline, GError **error);

/* As fractions of the baseline's. A rise from nothing counts as a rise from one byte. */
double view_peak_change(const View *view);
double view_mean_change(const View *view);

static inline double change_in_mean(const Change *change)
{
    return change->mean - change->baseline_mean;
}

static inline double change_in_peak(const Change *change)
{
    return (double)change->peak - (double)change->baseline_peak;
}

const char *change_kind_name(ChangeKind kind);
