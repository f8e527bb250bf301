/* From an answer to its summary, and to its comparison with a baseline. */
#pragma once

#include "analysis/compare/compare.h"
#include "analysis/query/answer.h"

/* An answer that is not about censuses has only the runtime's figures. */
void answer_sizes(const Answer *answer, double sizes[MEASURE_COUNT]);
RunSummary *answer_summary(const Answer *answer);
/* Compares with `baseline`, which must outlive the result. Warnings and notes go to the answer. */
Comparison *answer_compare(Answer *answer, const Reference *baseline, GError **error);
