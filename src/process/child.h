/* Starts a program without a shell, watches it on a thread of its own, and stops it in a way that
 * lets GHC's runtime finish its logs. One child at a time. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { INHERITED = -1 };

typedef struct {
    char **argv;
    char **environment;              /* NULL for ours */
    int input, output, errors;       /* descriptors, or INHERITED */
    double time_limit;               /* seconds; 0 for none */
    const _Atomic bool *interrupted; /* stops it, once true; may be NULL */
} ChildPlan;

typedef struct {
    int status, signal; /* the signal that ended it, or else 0 and its exit status */
    bool stopped;       /* because it was asked to */
    bool timed_out;
} Ending;

typedef struct Child Child;

Child *child_start(const ChildPlan *plan, GError **error);
uint32_t child_id(const Child *child);
/* Becomes true when it has ended, with all that it started. */
const _Atomic bool *child_gone(const Child *child);
/* Interrupts it; and if that is not enough, terminates and then kills it. */
void child_stop(Child *child);
/* Waits for its end, and frees it. */
Ending child_finish(Child *child);

static inline bool ending_is_failure(Ending ending)
{
    return !ending.stopped && (ending.signal != 0 || ending.status != 0);
}

/* Whether the runtime had the chance to flush its eventlog. */
bool ending_is_orderly(Ending ending);
/* "exited with status 251, as after a heap overflow". The caller frees it. */
char *ending_text(Ending ending);
