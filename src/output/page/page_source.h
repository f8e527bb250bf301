/* One log, as a page is to hold it. */
#pragma once

#include "analysis/query/answer.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Answer *answer;          /* to `query`; it gives the file and the clock */
    const GPtrArray *colour_rules; /* of BandRule; may be NULL */
    bool stored;                   /* the profile was rebuilt from JSON, and has only that clock */
    bool closed;                   /* that JSON's remainder is too large to filter or group it */
    unsigned runs;                 /* that the page holds, and that share its room */
} PageSource;
