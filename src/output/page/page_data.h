/* Every band of a profile, for a page on which other questions are put to it. output/page/data.js
 * reads it. */
#pragma once

#include "analysis/query/answer.h"
#include "base/json_writer.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Answer *answer; /* to that query; it is the first view */

    bool one_clock; /* the profile knows only the answer's */
} PageSource;

/* The members of an object that name a band. */
void page_put_name(JsonWriter *json, const Band *band);

/* JSON, a zero byte, and the values. Where there are too many, some censuses are left out. */
GString *page_data(const PageSource *source);
