/* Which charts a plan asks of one profile, and their answers, compared and judged. */
#pragma once

#include "run/baseline.h"

typedef struct {
    const Plan *plan;
    const Query *query;       /* the plan's, as it applies to this input */
    const Baseline *baseline; /* may be NULL */
    const Profile *profile;
    const char *file;
} Question;

/* Of Chart, at least one. The array owns the answers, which borrow from the profile. */
GArray *answer_question(const Question *question, GError **error);
