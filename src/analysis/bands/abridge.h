/* An answer with fewer bands, for a page that has no room to name them all. */
#pragma once

#include "analysis/query/answer.h"

/* Returns `answer` with at most `most` bands, the remainder included. The result borrows from
 * `answer`; release it with abridged_clear. */
Answer answer_abridged(const Answer *answer, size_t most);
void abridged_clear(Answer *abridged);
