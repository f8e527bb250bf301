/* Keeps reading a log while it grows, and rewrites the outputs as censuses arrive. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* The program that writes the log, if we started it. */
typedef struct {
    const _Atomic bool *gone; /* this ends the input, and an interrupt does not */
    /* Called once, before the last outputs. Waits for the program, ending it if `cut_short`. */
    LaunchFacts (*finish)(void *context, bool cut_short);
    void *context;
    uint64_t pace; /* the pace that we set, in bytes */
} LogWriter;

/* Ends with the outputs and messages of a plain run on the bytes that were read, and returns that
 * run's verdict. `writer` may be NULL. */
RunVerdict follow_input(const RunContext *run, const char *log, const Baselines *baselines,
                        const LogWriter *writer);

/* The same for a process that logs nothing, of which we take snapshots. Without --follow, outputs
 * are written only at the end; and then one snapshot is all, unless we started the process. */
RunVerdict follow_process(const RunContext *run, uint32_t pid, const Baselines *baselines,
                          const LogWriter *writer);
