/* Applies the gates to a run. */
#pragma once

#include "analysis/gates/verdict.h"
#include "analysis/query/answer.h"

/* Of Verdict: one for each gate, but none on an increase if `comparison` is NULL. They borrow from
 * the answer and the comparison. */
GArray *gates_judge(const Gates *gates, Answer *answer, const Comparison *comparison);

/* What a comparison leads with: the gates that did not pass, the bands that rose, and whether a
 * leak came or went. NULL if the run was not compared. */
char *comparison_verdict(const Judgement *judgement, const Notation *notation);
