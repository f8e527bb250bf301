/* What a history shows of each benchmark: its sizes by label, its steps and its creep. */
#pragma once

#include "analysis/history/history.h"

/* A step or a creep. Its places index the benchmark's labels. */
typedef struct {
    size_t from, to;
    Measure measure; /* the one that moved more */
    double change;   /* as a fraction */
    Band band;       /* that moved most; its key is NULL if none is known */
} Shift;

typedef struct {
    const char *name;
    const char *unit; /* NULL for bytes */
    GArray *labels;   /* of LabelRuns */
    GArray *steps;    /* of Shift */
    Shift creep;      /* its change is 0 if there is none */
} BenchmarkTrend;

/* The names of bands go to `pool`. */
BenchmarkTrend trend_of(const History *history, const Benchmark *benchmark, GStringChunk *pool);
void trend_clear(BenchmarkTrend *trend);

static inline const LabelRuns *trend_label(const BenchmarkTrend *trend, size_t index)
{
    return &g_array_index(trend->labels, LabelRuns, index);
}
