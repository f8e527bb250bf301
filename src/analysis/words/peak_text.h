/* What fills a heap at its peak, as far as its bands tell. */
#pragma once

#include "analysis/query/answer.h"

/* "27.1 MiB at 1.2 s: Bin 61%, THUNK 30%". NULL if the answer has no census. The caller frees it.
 */
char *peak_bands(const Answer *answer);
