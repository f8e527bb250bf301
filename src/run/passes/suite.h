/* What is written of a batch as a whole: overviews, annotations and the history. */
#pragma once

#include "run/files/destinations.h"
#include "run/inputs/result.h"

/* The rows of an overview, worst first. */
typedef struct {
    GPtrArray *rows;    /* of OverviewRow, borrowed */
    GPtrArray *missing; /* the rows that no result owns */
} Suite;

/* Also warns of the benchmarks that are missing. */
Suite suite_of(const Gates *gates, const GPtrArray *results, const Baselines *baselines,
               GPtrArray *messages);
void suite_clear(Suite *suite);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

/* Writes all but pictures. */
void suite_write(const RunContext *run, const Suite *suite, GPtrArray *messages);

/* Whether the plan's history can be added to, so that a run fails before it writes anything. */
bool check_history(const JudgingPlan *judging, GPtrArray *messages);
void add_to_history(const JudgingPlan *judging, const GPtrArray *results, GPtrArray *messages);
