/* What is written of a batch as a whole: overviews, annotations and the history. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* The rows of an overview, worst first. */
typedef struct {
    GPtrArray *rows;    /* of OverviewRow, borrowed */
    GPtrArray *missing; /* owns the rows of benchmarks that did not run */
} Suite;

/* Collects the rows of the results, and warns of benchmarks that only the baselines have. */
Suite suite_of(const Gates *gates, const GPtrArray *results, const Baselines *baselines,
               GPtrArray *messages);
void suite_clear(Suite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

/* Writes the annotations, and the overviews that are not pictures. */
void suite_write(const RunContext *run, const Suite *suite, GPtrArray *messages);

/* False, with a message, if the --history file is not a plain history. Call before any output. */
bool check_history(const JudgingPlan *judging, GPtrArray *messages);
void add_to_history(const JudgingPlan *judging, const GPtrArray *results, GPtrArray *messages);
