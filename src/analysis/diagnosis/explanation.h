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
/* One finding in a phrase, with the names of its maker and its holder. */
char *explain_finding(const Finding *finding);
/* "observe (weather.hs:14)"; NULL if nothing is named. */
char *explain_culprit(const Culprit *culprit);
/* The steps of the argument for a finding, as an array of Reason. */
GArray *explain_reasons(const Finding *finding);
const char *explain_remedy(const Finding *finding);
/* Of char *: what is not known, and what would tell. */
GPtrArray *explain_not_measured(const Diagnosis *diagnosis);
