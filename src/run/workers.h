/* Runs numbered tasks on several threads. */
#pragma once

#include "run/messages.h"

#include <stdatomic.h>

typedef struct {
    const Observer *observer;
    const char *verb; /* for its progress */
    size_t task_count;
    unsigned threads;
    void *context;

    /* `worker` is below `threads`, and no two tasks with the same one run at once. */
    void (*work)(void *context, size_t task, unsigned worker);

    /* Called on the calling thread, in the order of the tasks. */
    void (*finished)(void *context, size_t task);

    /* For the progress line: NULL and 0 if they are not known. */
    const _Atomic uint64_t *bytes_done;
    uint64_t bytes_in_all;
} WorkerPool;

void pool_run(const WorkerPool *pool);
