/* What a history shows of each benchmark: its sizes by label, and how they moved. */
#pragma once

#include "analysis/history/history.h"
#include "analysis/history/steps.h"

/* A step or a creep. `from` and `to` index the benchmark's labels. */
typedef struct {
    size_t from, to;
    Measure measure; /* the measure that moved most */
    double change;   /* as a fraction */
    Band band;       /* that moved most; its key is NULL if none is known */
} Shift;

typedef struct {
    GArray *steps; /* of Shift */
    Shift creep;   /* its change is 0 if there is none */
    Flips flips;
} Movement;

/* A label whose runs were measured or compiled differently from those of the label before. */
typedef struct {
    size_t at;
    const char *setting; /* the setting's new value */
} Break;

typedef struct {
    const char *name;
    const char *unit; /* what the heap's figures count, or NULL if they are bytes */
    GArray *labels;   /* of LabelRuns */
    GArray *breaks;   /* of Break; no step or creep spans one */
    Movement heap, allocation;
} BenchmarkTrend;

/* Returns the benchmark's trend. Its strings, other than `name`, are kept in `pool`. */
BenchmarkTrend trend_of(const History *history, const Benchmark *benchmark, GStringChunk *pool);
void trend_clear(BenchmarkTrend *trend);

static inline const LabelRuns *trend_label(const BenchmarkTrend *trend, size_t index)
{
    return &g_array_index(trend->labels, LabelRuns, index);
}

static inline bool movement_is_steady(const Movement *movement)
{
    return movement->steps->len == 0 && movement->creep.change == 0 && movement->flips.count == 0;
}
