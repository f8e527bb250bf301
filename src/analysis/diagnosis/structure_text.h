/* The words for findings that come from snapshots. The caller frees each result. */
#pragma once

#include "analysis/diagnosis/diagnosis.h"

/* "unevaluated thunks pile up" */
const char *cause_in_words(Cause cause);
/* The one remedy for the finding's cause, which must be known. */
char *structure_remedy(const Finding *finding);
/* What to call a step of a path: its label, or the definition that has its line. */
const char *structure_label(const Sightings *sightings, const Holder *row);
/* "IORef → Metrics → Just → 125,869 thunks of observe.slowest (Metrics.hs:15)"; NULL if none. */
char *structure_path(const Sightings *sightings, const Finding *finding);
/* "Metrics.hs:15: slowest = max size <$> slowest m"; NULL if the file is not at hand. */
char *structure_source(const Finding *finding);
/* The figures that show the cause, where the path does not; else NULL. */
char *structure_particulars(const Finding *finding);
/* How much it grew, and those particulars. */
char *structure_evidence(const Sightings *sightings, const Finding *finding);
/* How large the heap and the process were at their fullest. */
char *structure_peak(const Diagnosis *diagnosis);
