/* The one rule for how a gate ends, and with it a run. The exit status, the overviews, the
 * annotations and the history all go by what it decides.
 *
 *   It measured, and is within its limit                  passed
 *   It measured, and broke its limit, even in part        failed
 *   It measured, and cannot tell the rise from noise      undecided
 *   It did not measure what it was asked to               error, and the run is never a baseline */
#pragma once

#include "analysis/gates/verdict.h"
#include "analysis/query/answer.h"

/* From the worst to the best. */
typedef enum {
    RUN_FAILED,
    RUN_ERROR,
    RUN_UNDECIDED,
    RUN_MISSING,
    RUN_NEW,
    RUN_PASSED,
    RUN_VERDICT_COUNT
} RunVerdict;

/* False if the gate rests on censuses that are known to be false, so that it cannot even fail. */
bool gate_has_evidence(const Gates *gates, Gate gate, const Answer *answer);

/* Why a run was not compared with the baseline that it was given. */
typedef enum {
    LACK_NONE,
    LACK_BENCHMARK, /* the baseline is sound, and this benchmark is new to it */
    LACK_LEVEL,     /* the baseline has no usable run, which --accept repairs */
    LACK_SENSE,     /* the baseline is this very run, or lacks the gated figures */
} Lack;

typedef struct {
    const Comparison *comparison; /* NULL if there is none */
    Lack lack;
    const char *why; /* for a lack: the cause, and what to do */
} Standing;

/* Why a gate could not measure this answer, and what to do; NULL if it could. */
const char *gate_gap(const Gates *gates, Gate gate, Answer *answer);

/* Amends a verdict that was reached on incomplete data. `gap` is from gate_gap, and NULL leaves the
 * verdict as it is. New strings go in `pool`. */
Verdict verdict_settle(Verdict verdict, const char *gap, GStringChunk *pool);

/* True if, under these gates, a comparison that is missing for the reason `lack` is an error. */
bool lack_is_error(const Gates *gates, Lack lack);

/* Sums up a run's gates. *why gets any cause that no gate's message gives. */
RunVerdict run_verdict(const Gates *gates, const Answer *answer, const Judgement *judgement,
                       const Standing *standing, const char **why);
/* The verdict on a benchmark that is in the baseline, but was not run. */
RunVerdict missing_verdict(const Gates *gates);
