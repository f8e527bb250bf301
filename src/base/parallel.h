/* Shares numbered tasks among threads. */
#pragma once

#include <stddef.h>

typedef void (*TaskFunction)(void *context, size_t task);

/* Runs tasks 0 to count - 1 on at most `threads` threads, the caller's among them, and returns when
 * all are done. Tasks are begun in order. */
void parallel_for(size_t count, unsigned threads, TaskFunction function, void *context);

/* On how many cores this process may run. Elsewhere than on Linux, how many there are. */
unsigned parallel_cores(void);
