/* A next step in words. */
#pragma once

#include "analysis/advice/next_run.h"

/* Advice that ends in a command. `band` is NULL for the heap as a whole. The caller frees it. */
char *advice_text(const Answer *answer, const Series *band);
