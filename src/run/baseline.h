/* The run that the inputs are compared with. */
#pragma once

#include "run/plan.h"

typedef struct {
    RunSummary *summary;
    Sketch *sketch;
    GPtrArray *warnings; /* from reading it */
} Baseline;

Baseline *baseline_load(const Plan *plan, const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)
