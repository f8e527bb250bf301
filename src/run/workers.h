/* Runs one task for each input on several threads, and delivers the inputs' messages in order. */
#pragma once

#include "run/inputs/result.h"

typedef struct {
    const Observer *observer;
    const char *verb;         /* for the progress line, such as "reading" */
    const GPtrArray *results; /* one InputResult for each task */
    unsigned threads;
    void *context;

    /* Runs one task. `worker` is less than `threads`, and tasks that run at once never share it. */
    void (*work)(void *context, size_t task, unsigned worker);

    /* For the progress line: NULL and 0 if they are not known. */
    const _Atomic uint64_t *bytes_done;
    uint64_t bytes_in_all;
} WorkerPool;

void pool_run(const WorkerPool *pool);
