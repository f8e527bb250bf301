/* Tells from the structure of a pile what has caused it. */
#pragma once

#include "analysis/diagnosis/finding.h"
#include "analysis/diagnosis/piles.h"

typedef struct {
    Cause cause;
    size_t row; /* that shows it: the pile, or a row inside it, such as its thunks or its slices */
} Symptom;

Symptom symptom_of(const WeightedTree *tree, Pile pile);

/* Whether the row is held by the library's list sort, whose thunks and lists are no fault. */
bool row_is_in_sort(const WeightedTree *tree, size_t row);

/* The broad kind of leak that has this cause. */
LeakKind kind_of_cause(Cause cause);
/* The cause's name in JSON; NULL for CAUSE_UNKNOWN. */
const char *cause_name(Cause cause);
