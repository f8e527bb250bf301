/* Encodes every band of a profile, so that the page can run its own queries. output/page/data.js
 * reads the result. */
#pragma once

#include "analysis/query/answer.h"
#include "base/json_writer.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Answer *answer; /* the answer to `query`, which the page shows first */
    bool one_clock;       /* the profile has no clock but the answer's */
} PageSource;

/* Writes the members that name a band into the open object. */
void page_put_name(JsonWriter *json, const Band *band);

/* Returns JSON, a zero byte, and then the values. If there are too many censuses, it thins them. */
GString *page_data(const PageSource *source);
