/* A history as a baseline. */
#pragma once

#include "analysis/history/history.h"

/* Selects the runs of a history that a new run is compared with. */
typedef struct {
    const char *name;
    /* The new run's label, or NULL. If the history has it already, only earlier labels count. */
    const char *label;
} HistoryQuestion;

/* The recent runs of one benchmark that were measured as `run` was. NULL if there are none. */
Reference *history_reference(const History *history, const HistoryQuestion *question,
                             const RunSummary *run);

/* Whether the history has any run from before `label`, or any at all if `label` is NULL. */
bool history_has_level(const History *history, const char *label);

/* Of const char *: the benchmarks of the last build before `label`. With `since_accepted`, those of
 * every build since the last that was accepted. */
GPtrArray *history_expected(const History *history, const char *label, bool since_accepted);

/* The benchmark's latest run that can be a baseline, whatever its settings; NULL if none. */
RunSummary *history_latest(const History *history, const HistoryQuestion *question);
