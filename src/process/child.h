/* Starts a program without a shell, watches it on a thread of its own, and stops it in a way that
 * lets GHC's runtime finish its logs. Any number can run side by side. */
#pragma once

#include "base/error.h"
#include "process/brood.h"

enum { INHERITED = -1 };

typedef struct {
    Brood *brood;
    char **argv;
    char **environment;              /* NULL for ours */
    int input, output, errors;       /* descriptors, or INHERITED */
    double time_limit;               /* seconds; 0 for none */
    const _Atomic bool *interrupted; /* the child is stopped once this is true; may be NULL */
    bool at_terminal; /* it shares our terminal from the start, if we are in the foreground */
    bool stops_group; /* the signals that stop it go to its whole process group, if it has one */
    bool confined;    /* it runs under system_confine */
} ChildPlan;

/* Why the child was asked to stop. */
typedef enum {
    STOP_NONE,
    STOP_TIME_LIMIT,
    STOP_INTERRUPT,   /* we or the child got a signal from outside */
    STOP_REQUEST,     /* by child_stop */
    STOP_NO_TERMINAL, /* it waited for a terminal that we could not give it */
} Stop;

typedef struct {
    int status, signal; /* `signal` is 0 if the child exited, and `status` is then valid */
    Stop stop;
} Ending;

typedef struct Child Child;

Child *child_start(const ChildPlan *plan, GError **error);
uint32_t child_id(const Child *child);
/* A flag that becomes true when the child has ended. */
const _Atomic bool *child_gone(const Child *child);
/* True if the child tried to use the terminal, and was given it. */
bool child_took_terminal(const Child *child);
/* Sends the child SIGINT and, if it does not end, SIGTERM and then SIGKILL. */
void child_stop(Child *child);
/* Waits for the child to end, frees `child`, and returns how it ended. */
Ending child_finish(Child *child);

static inline bool ending_is_failure(Ending ending)
{
    return ending.stop == STOP_NO_TERMINAL ||
           (ending.stop == STOP_NONE && (ending.signal != 0 || ending.status != 0));
}

/* Whether the runtime had the chance to flush its eventlog. */
bool ending_is_orderly(Ending ending);
/* "exited with status 251, as after a heap overflow". The caller frees it. */
char *ending_text(Ending ending);
