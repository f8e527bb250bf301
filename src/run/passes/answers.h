/* Which charts a plan asks of one input, and their answers, compared and judged. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

typedef struct {
    const RunContext *run;
    const Query *query; /* the run's, as it applies to this input */
    const Baselines *baselines;
    Input *input;
    const char *name;    /* the user's name for the run; may be NULL */
    InputResult *result; /* gets its baseline, its row and its line of history */
} Question;

/* Returns an array of at least one Chart, or NULL on an error. The array owns the answers, which
 * borrow from the question's input and result. */
GArray *answer_question(const Question *question, GError **error);
