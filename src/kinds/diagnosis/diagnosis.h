/* A diagnosis as a kind of chart. It has no picture of its own: each step of its argument is shown
 * by the heap chart of one log. */
#pragma once

#include "kinds/diagnosis/inquiry.h"

/* Diagnoses the inquiry, which must outlive the answer. `file` is what the program is called. */
Answer *diagnosis_answer(const Inquiry *inquiry, const char *file, const Query *query);

/* Applies the leak gate to a diagnosis. The verdict's strings belong to the answer. */
Verdict diagnosis_judge(const Answer *answer, const Gates *gates);

/* One step of the argument: a chart, the question that it answers, and what it shows. */
typedef struct {
    Chart chart;
    const char *question, *reason;
} Step;

/* Returns an array of Step, which borrow from the answer. */
GArray *diagnosis_steps(const Answer *answer);
