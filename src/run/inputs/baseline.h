/* What one input is compared with, out of all the baselines. */
#pragma once

#include "analysis/gates/outcome.h"
#include "run/inputs/baselines.h"

/* This borrows from the Baselines, which must outlive it. */
typedef struct {
    Reference *reference;   /* NULL if the baselines have nothing for this input */
    const Sketch *sketch;   /* of the most typical run; NULL if from a history */
    GBytes *page_run;       /* of the run, if there is only one and it is a log; else NULL */
    Comparison *comparison; /* with the reference; it lasts only as long as the input's charts */
    Lack lack;
    char *why;       /* why the input is not compared, and what to do about it */
    GPtrArray *runs; /* of PastRun: those read for this input alone */
} Baseline;

/* Fills `baseline` by comparing `answer` with what the baselines have for it. Having none is not an
 * error. `path` is the input's path; `names` are the run's possible names, best first, ending in
 * NULL. */
bool baseline_compare(Baseline *baseline, const Baselines *baselines, const char *path,
                      const char *const *names, Answer *answer, GError **error);
void baseline_clear(Baseline *baseline);
