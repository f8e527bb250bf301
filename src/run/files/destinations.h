/* Where the outputs of a run go. */
#pragma once

#include "base/files.h"
#include "base/guard.h"
#include "run/messages.h"
#include "run/plan.h"

/* Why the passes are being run. Only a followed input goes through them more than once. */
typedef enum {
    STAGE_FINAL,
    STAGE_REFRESH,   /* the log still grows, so outputs that are streams are skipped */
    STAGE_RESTARTED, /* the log began again: as a refresh, but the ended run is recorded */
} Stage;

/* What every pass of a run needs. No pass changes it. */
typedef struct {
    const Plan *plan;
    const Query *query; /* the plan's, though a program that we start may get another clock */
    const Guard *guard;
    const Observer *observer;
    Stage stage;
} RunContext;

static inline bool run_writes(const RunContext *run, const Target *target)
{
    return run->stage == STAGE_FINAL || !target->stream;
}

/* Returns the gates for this stage. --strict applies only at the end, since a log that still grows
 * is not whole, and other benchmarks may yet run. */
static inline Gates run_gates(const RunContext *run)
{
    Gates gates = run->plan->judging.gates;
    gates.strict &= run->stage == STAGE_FINAL;
    return gates;
}

/* True if an output may be written to `path`. Fails if the run uses that file, or it holds
 * measurements. */
bool destination_is_free(const Guard *guard, const char *path, GError **error);

/* Writes one output, creating --out-dir if need be. On failure, adds a message and returns false.
 * Unless `format` is NULL, CI runner commands in text for standard output are escaped. */
bool write_output(const RunContext *run, const char *path, GString *bytes,
                  const OutputFormat *format, GPtrArray *messages);
