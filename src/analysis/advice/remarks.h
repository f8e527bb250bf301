/* Compares the runtime's own sizes with each other, and with the censuses. */
#pragma once

#include "analysis/query/timeline.h"

/* Both add to answer->remarks. remark_on_censuses needs an answer filled from censuses. */
void remark_on_sizes(const Timeline *timeline, Answer *answer);
void remark_on_censuses(const Timeline *timeline, Answer *answer);

/* The names in JSON of a remark, and of its two figures. */
typedef struct {
    const char *code, *size, *beside;
} RemarkNames;

RemarkNames remark_names(RemarkCode code);
