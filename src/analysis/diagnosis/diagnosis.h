/* The reasoning of a diagnosis: evidence in, a verdict and its findings out. It is a pure function,
 * and knows nothing of files, queries or processes. */
#pragma once

#include "analysis/diagnosis/finding.h"

/* All that is known of one program. */
typedef struct {
    GPtrArray *logs; /* of Observation; there may be none */
    /* How the program failed, as in "exited with status 1", if we ran it and it did; else NULL. */
    const char *failure;
    Sightings *sightings; /* of an unchanged run; NULL if there are none */
    const char *unread;   /* why its heap could not be read, if we tried; else NULL */
} Evidence;

typedef enum { DIAGNOSED_NONE, DIAGNOSED_UNDECIDED, DIAGNOSED_LEAK } Diagnosed;

/* It borrows from its evidence. */
typedef struct {
    Diagnosed verdict;
    GArray *findings;          /* of Finding, the largest first */
    const Observation *judged; /* the log that the verdict rests on; NULL if none can bear one */
    Views views;
    ViewSet open; /* the questions that no log answers, and that would add to the findings */
    /* Set if a run at another pace should check the verdict. Censuses that drift against a
     * saw-tooth can show a false rise, which is then uneven, or less than is allocated between two
     * of them. */
    bool may_be_aliased;
    Peak peak;
    const char *failure, *unread; /* as in the evidence */
    const Sightings *sightings;   /* if the findings and the peak rest on them */
} Diagnosis;

Diagnosis diagnose(const Evidence *evidence);
void diagnosis_clear(Diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnosis, diagnosis_clear)

static inline const Finding *finding_at(const Diagnosis *diagnosis, size_t index)
{
    return &g_array_index(diagnosis->findings, Finding, index);
}

const char *diagnosed_name(Diagnosed verdict);
/* The kind's name in JSON; NULL for LEAK_UNKNOWN. */
const char *leak_kind_name(LeakKind kind);
