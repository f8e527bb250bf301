/* Where the outputs of a run go. */
#pragma once

#include "base/files.h"
#include "base/guard.h"
#include "run/messages.h"
#include "run/plan.h"

/* What every pass of a run works with, and none changes. */
typedef struct {
    const Plan *plan;
    const Guard *guard;
    const Observer *observer;
} RunContext;

/* Fails if an output must not go there: the run uses the file, or it holds measurements. */
bool destination_is_free(const Guard *guard, const char *path, GError **error);

/* Writes one output, creating the plan's directory if need be. A failure becomes a message. What
 * goes to standard output is first made safe for a CI runner, unless `format` is NULL. */
bool write_output(const RunContext *run, const char *path, GString *bytes,
                  const OutputFormat *format, GPtrArray *messages);
