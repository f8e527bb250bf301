/* A history as a baseline. */
#pragma once

#include "analysis/history/history.h"

/* Which runs of a history a new one stands against. */
typedef struct {
    const char *name;
    const char
        *label; /* of the new run, or NULL. If it is there already, only what came before counts */
    bool until_accepted; /* a failure is no new level, unless it was accepted */
} HistoryQuestion;

/* The recent runs of one benchmark that were measured as `run` was. NULL if there are none. */
Reference *history_reference(const History *history, const HistoryQuestion *question,
                             const RunSummary *run);

/* The latest of that benchmark, however it was measured; NULL if there is none. */
RunSummary *history_latest(const History *history, const HistoryQuestion *question);
