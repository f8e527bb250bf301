/* Tells from the structure of a pile what has caused it. */
#pragma once

#include "analysis/diagnosis/finding.h"
#include "analysis/diagnosis/piles.h"

typedef struct {
    Cause cause;
    size_t row; /* that shows it: the pile, or a row inside it, such as its thunks or its slices */
} Symptom;

Symptom symptom_of(const WeightedTree *tree, Pile pile);

/* The broad kind of leak that has this cause. */
LeakKind kind_of_cause(Cause cause);
/* The cause's name in JSON; NULL for CAUSE_UNKNOWN. */
const char *cause_name(Cause cause);
