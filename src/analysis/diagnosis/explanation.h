/* A diagnosis in words. The caller frees each result that is not const. */
#pragma once

#include "analysis/diagnosis/diagnosis.h"

/* One step of the argument, and the log that shows it. */
typedef struct {
    char *text;
    const Observation *seen;
} Reason;

/* "Memory grows by 3.5 MiB: threads pile up", or why there is no such verdict. */
char *explain_verdict(const Diagnosis *diagnosis);
/* Why it is undecided. */
char *explain_doubt(const Diagnosis *diagnosis);
/* That on one finding, with its names. */
char *explain_finding(const Finding *finding);
/* "observe (weather.hs:14)"; NULL if nothing is named. */
char *explain_culprit(const Culprit *culprit);
/* Of Reason. */
GArray *explain_reasons(const Finding *finding);
const char *explain_remedy(const Finding *finding);
/* Of char *: what is not known, and what would tell. */
GPtrArray *explain_not_measured(const Diagnosis *diagnosis);
