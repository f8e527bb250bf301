/* Whether two runs can be held against each other: each must be whole, and both measured alike. */
#pragma once

#include "analysis/compare/summary.h"

/* Why a run is only a part of what was asked for, and what to do; NULL if it is whole. */
const char *run_shortfall(const Origin *origin, Coverage coverage);

/* The first setting in which two runs differ, as each had it: "--clock wall". */
typedef struct {
    char *of[2]; /* both NULL if there is none */
} Difference;

Difference settings_difference(const RunSummary *one, const RunSummary *other);
void difference_clear(Difference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Difference, difference_clear)
