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
/* Why the diagnosis is undecided. */
char *explain_doubt(const Diagnosis *diagnosis);
/* "unevaluated thunks pile up" */
const char *explain_what(const Finding *finding);
/* One finding in a phrase, with the names of its maker and its holder. */
char *explain_finding(const Finding *finding);
/* "observe (weather.hs:14)"; NULL if nothing is named. */
char *explain_culprit(const Culprit *culprit);
/* The steps of the argument for a finding, as an array of Reason. */
GArray *explain_reasons(const Diagnosis *diagnosis, const Finding *finding);
char *explain_remedy(const Finding *finding);
/* Whether the peak is large enough for advice on it to be worth reading. */
bool explain_peak_matters(const Diagnosis *diagnosis);
/* Of char *: what is not known, and what would tell. */
GPtrArray *explain_not_measured(const Diagnosis *diagnosis);
