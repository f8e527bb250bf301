/* Every band of a profile, for a page on which other questions are put to it. output/page/data.js
 * reads it. */
#pragma once

#include "analysis/query/answer.h"

typedef struct {
    const Profile *profile;
    const Query *query;
    const Answer *answer;       /* to that query; it is the first view */
    const char *const *command; /* the words that begin every command for a view, ending in NULL */
    const char *start;          /* the first view's other choices, as in a URL's query */
    bool one_clock;             /* the profile knows only the answer's */
} PageSource;

/* JSON, a zero byte, and the values. Where there are too many, some censuses are left out. */
GString *page_data(const PageSource *source);
