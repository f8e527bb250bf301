/* Keeps reading a log while it grows, and rewrites the outputs as censuses arrive. */
#pragma once

#include "process/program.h"
#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* The program that writes the log, if we started it. */
typedef struct {
    const _Atomic bool *gone; /* set when it exits; this, not an interrupt, ends the input */
    /* Called once, before the last outputs. Waits for the program, ending it if `cut_short`. */
    LaunchFacts (*finish)(void *context, bool cut_short);
    void *context;
    uint64_t pace; /* the pace that we set, in bytes */
    const Program *program;
} LogWriter;

/* Follows `log` until it ends. Then writes the same outputs and messages as a plain run on those
 * bytes would, and returns the verdict. `writer` may be NULL. */
RunVerdict follow_input(const RunContext *run, const char *log, const Baselines *baselines,
                        const LogWriter *writer);

/* Like follow_input, but takes snapshots of a process that logs nothing. Without --follow, outputs
 * are written only at the end, and only one snapshot is taken unless we started the process. */
RunVerdict follow_process(const RunContext *run, uint32_t pid, const Baselines *baselines,
                          const LogWriter *writer);
