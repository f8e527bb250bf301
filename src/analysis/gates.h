/* The conditions on which a build fails. */
#pragma once

#include "analysis/answer.h"

typedef struct {
    bool limit_peak, limit_increase, forbid_leaks;
    uint64_t max_peak;
    double max_increase_percent;
    bool strict; /* a log that the leak rule cannot be applied to fails */
} Gates;

static inline bool gates_any(const Gates *gates)
{
    return gates->limit_peak || gates->limit_increase || gates->forbid_leaks;
}

/* Adds a verdict for each gate to a heap answer, which has its baseline if one is needed. */
void gates_judge(const Gates *gates, Answer *answer);

const char *outcome_name(Outcome outcome);

/* "--max-peak failed: the peak of…". The caller frees it. */
char *verdict_line(const Verdict *verdict);
