/* Whether a moment at which a process was stopped suits a copy of its heap.
 *
 * A collection stops every Haskell thread, so none is under way while one of them runs, or while
 * the whole process sleeps. */
#pragma once

#include "base/process_view.h"

typedef enum {
    MOMENT_DOUBTFUL, /* only C code runs, which may be the collector */
    MOMENT_USABLE,   /* Haskell code runs, but so does C code, which may be changing an object */
    MOMENT_CLEAN,
} Moment;

Moment moment_judge(const ProcessView *view, const Standstill *standstill);

/* Whether the thread is in Haskell code itself, and not in C code that such code has called. */
bool cpu_runs_haskell(const ProcessView *view, const CpuState *cpu);
