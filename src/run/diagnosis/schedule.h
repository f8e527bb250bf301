/* When the next snapshot of a diagnosis is due. A snapshot costs several major collections, so they
 * are as many as a budget of CPU time allows, and one more whenever the process has grown a lot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The process at one moment. Its times leave out the pauses for snapshots. */
typedef struct {
    double seconds, cpu_seconds; /* since we began to watch */
    uint64_t resident;
} Vitals;

/* Starts as zeros. */
typedef struct {
    Vitals last;       /* at the last snapshot */
    uint64_t resident; /* the most at any snapshot */
    double cost;       /* our CPU seconds for the last snapshot */
} Schedule;

bool schedule_is_due(const Schedule *schedule, Vitals now);
/* Whether to gauge the heap, which was last done at `last` seconds. */
bool schedule_gauge_is_due(double last, Vitals now);
/* Records a snapshot that cost us `cpu_seconds`. */
void schedule_note(Schedule *schedule, Vitals now, double cpu_seconds);
