/* When a program's threads began and ended, and what they were called. */
#pragma once

#include "base/text.h"
#include "profile/store/trace.h"

/* All zero is empty. */
typedef struct {
    Trace created, finished; /* the value is the thread's id */
    Trace labelled;    /* the time stands for a thread's id, and the value is its label's number */
    GPtrArray *labels; /* of char *, in which every number has become "#"; may be NULL */
    GHashTable *numbers; /* from a label to 1 + its number; only while it is being written */
} ThreadLog;

void threads_label(ThreadLog *log, uint32_t id, Bytes label);
ThreadLog threads_copy(const ThreadLog *log);
void threads_clear(ThreadLog *log);
