/* From an answer to its summary, and to its comparison with a baseline. */
#pragma once

#include "analysis/compare/compare.h"
#include "analysis/query/answer.h"

/* An answer that is not about censuses has only the runtime's figures. */
void answer_sizes(const Answer *answer, double sizes[MEASURE_COUNT]);
RunSummary *answer_summary(const Answer *answer);
/* Compares with `baseline`, which must outlive the result. Warnings and notes go to the answer. */
Comparison *answer_compare(Answer *answer, const Reference *baseline, GError **error);

/* Whether a run is compared by the plain mean of its censuses. A .hp file has no allocation
 * figures, but paced censuses are equally far apart in allocation. */
bool censuses_are_evenly_spaced(const Origin *origin);
