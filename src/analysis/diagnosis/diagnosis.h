/* From the logs of one program to a verdict, its findings, and the run that would add to them. */
#pragma once

#include "analysis/diagnosis/finding.h"

typedef enum { DIAGNOSED_NONE, DIAGNOSED_UNDECIDED, DIAGNOSED_LEAK } Diagnosed;

enum { MOST_FINDINGS = 2 }; /* one in GHC's heap, and one in the process's size */

/* It borrows from the observations. */
typedef struct {
    Diagnosed verdict;
    Finding findings[MOST_FINDINGS]; /* the largest first */
    size_t finding_count;
    const Observation *judged; /* the log that the verdict rests on; NULL if none can bear one */
    Views views;
    const char *failure; /* as in a query */
} Diagnosis;

/* `observations` are of Observation, and may be none. */
Diagnosis diagnose(const GPtrArray *observations, const char *failure);

/* Whether a run at another pace should check the verdict. Censuses that slip against the teeth of a
 * saw can draw a false rise, which is then uneven, or less than is allocated between two of them.
 */
bool diagnosis_may_be_aliased(const Diagnosis *diagnosis);

/* The view that would add most, given a build that allows it; VIEW_OTHER if none would. */
View diagnosis_wanted(const Diagnosis *diagnosis);

const char *diagnosed_name(Diagnosed verdict);
/* NULL for one that is not known. */
const char *leak_kind_name(LeakKind kind);
