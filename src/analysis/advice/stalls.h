/* Time that a program loses to its collector outside the pauses that it needs. */
#pragma once

#include "analysis/query/timeline.h"

/* Of LateCollection: those of the whole run that the runtime started because the program was idle.
 * The log does not say why a collection began, so this goes by their circumstances. */
GArray *idle_collections(const Profile *profile);

/* Adds REMARK_GC_WAITS and REMARK_IDLE_GC to answer->remarks, where they are due. */
void remark_on_stalls(const Timeline *timeline, Answer *answer);
