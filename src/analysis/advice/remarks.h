/* Compares the runtime's own sizes with each other, and with the censuses. */
#pragma once

#include "analysis/query/timeline.h"

/* Each adds to the answer's remarks. The second is for an answer about the censuses. */
void remark_on_sizes(const Timeline *timeline, Answer *answer);
void remark_on_censuses(const Timeline *timeline, Answer *answer);

/* As in JSON. */
const char *remark_name(RemarkCode code);
