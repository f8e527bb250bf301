/* Applies the gates to a run. */
#pragma once

#include "analysis/gates/outcome.h"
#include "analysis/query/answer.h"

/* Returns a Verdict for each gate, except --max-increase where a missing comparison is allowed. The
 * verdicts borrow from the answer and the comparison. */
GArray *gates_judge(const Gates *gates, Answer *answer, const Standing *standing);

/* What a comparison leads with: the gates that did not pass, the bands that rose, and whether a
 * leak came or went. NULL if the run was not compared. */
char *comparison_verdict(const Judgement *judgement, const Notation *notation);
