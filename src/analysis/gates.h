/* The conditions on which a build fails. */
#pragma once

#include "analysis/answer.h"

typedef enum { GATE_ON_BOTH, GATE_ON_PEAK, GATE_ON_MEAN } GateOn;

typedef struct {
    bool limit_peak, limit_increase, forbid_leaks;
    uint64_t max_peak;
    double max_increase_percent;
    GateOn gate_on; /* for that */
    bool strict;    /* a log that the leak rule cannot be applied to fails */
} Gates;

static inline bool gates_any(const Gates *gates)
{
    return gates->limit_peak || gates->limit_increase || gates->forbid_leaks;
}

/* Adds a verdict for each gate to a heap answer, but none on an increase if it has no comparison.
 */
void gates_judge(const Gates *gates, Answer *answer);

const char *outcome_name(Outcome outcome);

/* "--max-peak failed: the peak of…". The caller frees it. */
char *verdict_line(const Verdict *verdict);

/* What a comparison leads with: the gates that did not pass, the bands that rose, and whether a
 * leak came or went. NULL if the answer has no comparison. */
char *comparison_verdict(const Answer *answer);
/* The worst of an answer's verdicts, failed before undecided; passed if it has none. */
Outcome answer_outcome(const Answer *answer);

/* Higher is worse. */
int outcome_severity(Outcome outcome);
