/* Next steps in words. The caller frees each result. */
#pragma once

#include "analysis/advice/next_run.h"

/* Advice that ends in a command, or says why none is needed. `band` is NULL for the heap as a
 * whole. */
char *advice_text(const Answer *answer, const Series *band);
/* The command that takes snapshots of the same program. The caller frees it. */
char *snapshot_command(const Origin *origin);

/* "to see who holds it" */
const char *next_run_purpose(const NextRun *run);
/* The shell command for `run`. It keeps the -i and -A options of the run in `origin`. */
char *next_run_command(const Origin *origin, const NextRun *run);
