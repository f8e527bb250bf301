/* A history as a baseline. */
#pragma once

#include "analysis/history/history.h"

/* Which runs of a history a new one stands against. */
typedef struct {
    const char *name;
    /* The new run's label, or NULL. If the history has it already, only earlier labels count. */
    const char *label;
} HistoryQuestion;

/* The recent runs of one benchmark that were measured as `run` was. NULL if there are none. */
Reference *history_reference(const History *history, const HistoryQuestion *question,
                             const RunSummary *run);

/* Whether it has a run of any benchmark from before `label`, which may be NULL. */
bool history_has_level(const History *history, const char *label);

/* Of const char *: the benchmarks of the last build before `label`. With `since_accepted`, those of
 * every build since the last that was accepted. */
GPtrArray *history_expected(const History *history, const char *label, bool since_accepted);

/* The benchmark's latest run that counts, however it was measured; NULL if there is none. */
RunSummary *history_latest(const History *history, const HistoryQuestion *question);
