/* What the leak rule found in an answer, in words, and what to do next. The caller frees each
 * result. */
#pragma once

#include "analysis/query/answer.h"

/* What is growing and how fast, with the next step; or that nothing is; or why there is no verdict.
 */
char *findings_verdict(const Answer *answer);
/* On the bands that rose and fell; empty if none did. */
char *findings_remark(const Answer *answer);
