/* Where the outputs of a run go. */
#pragma once

#include "base/files.h"
#include "base/guard.h"
#include "run/messages.h"
#include "run/plan.h"

/* Which of a run's times through the passes this is. Only a followed input has more than one. */
typedef enum {
    STAGE_FINAL,
    STAGE_REFRESH,   /* of a log that still grows: only what can be written again is written */
    STAGE_RESTARTED, /* the same for a log that has ended and begun again, which is also recorded */
} Stage;

/* What every pass of a run works with, and none changes. */
typedef struct {
    const Plan *plan;
    const Query *query; /* the plan's, but a program that we start may be put on another clock */
    const Guard *guard;
    const Observer *observer;
    Stage stage;
} RunContext;

static inline bool run_writes(const RunContext *run, const Target *target)
{
    return run->stage == STAGE_FINAL || !target->stream;
}

/* A log that still grows is not whole, and other benchmarks may yet run. */
static inline Gates run_gates(const RunContext *run)
{
    Gates gates = run->plan->judging.gates;
    gates.strict &= run->stage == STAGE_FINAL;
    return gates;
}

/* Fails if an output must not go there: the run uses the file, or it holds measurements. */
bool destination_is_free(const Guard *guard, const char *path, GError **error);

/* Writes one output, creating the plan's directory if need be. A failure becomes a message. What
 * goes to standard output is first made safe for a CI runner, unless `format` is NULL. */
bool write_output(const RunContext *run, const char *path, GString *bytes,
                  const OutputFormat *format, GPtrArray *messages);
