/* One answer for a batch: a row for each benchmark. */
#pragma once

#include "analysis/gates/outcome.h"
#include "analysis/query/answer.h"

/* One benchmark's figures and verdict. The row owns all that it refers to. */
typedef struct {
    const char *name;
    const char *file; /* NULL for one that is missing */
    RunVerdict verdict;
    const char *error; /* the error, or why it was not compared */
    bool compared;
    Notation notation;
    double size[MEASURE_COUNT]; /* these are NaN where they are not known */
    double baseline_size[MEASURE_COUNT], change[MEASURE_COUNT], noise[MEASURE_COUNT];
    Trend trend;
    const char *status; /* the heap now, and where it is going */
    LeakChange leak_change;
    GArray *gates; /* of Verdict */

    GStringChunk *text;
} OverviewRow;

OverviewRow *overview_row_new(const char *name, const char *file, RunVerdict verdict);
void overview_row_free(OverviewRow *row);
/* Fills in the figures and the verdict. */
void overview_row_fill(OverviewRow *row, const Gates *gates, const Answer *answer,
                       const Judgement *judgement, const Standing *standing);
/* The first gate whose outcome is the row's failed, error or undecided verdict; otherwise NULL. */
const Verdict *overview_row_gate(const OverviewRow *row);

/* `rows` are of OverviewRow. Puts the worst first, and among equals what rose most. */
void overview_sort(GPtrArray *rows);
size_t overview_count(const GPtrArray *rows, RunVerdict verdict);
/* "2 of 12 benchmarks failed" and "2 failed · 1 new · 9 passed". The caller frees each. */
char *overview_title(const GPtrArray *rows);
char *overview_tally(const GPtrArray *rows);

/* A verdict's name for programs, and its wording for people. */
const char *run_verdict_name(RunVerdict verdict);
const char *run_verdict_words(RunVerdict verdict);
