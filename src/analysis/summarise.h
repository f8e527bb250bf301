/* From an answer to its summary, and to its comparison with a baseline. */
#pragma once

#include "analysis/answer.h"

RunSummary *answer_summary(const Answer *answer);
/* Gives the answer its comparison with `baseline`, which must outlive it. */
bool answer_compare(Answer *answer, const Reference *baseline, GError **error);
