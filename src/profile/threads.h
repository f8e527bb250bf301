/* When a program's threads began and ended, and what they were called. */
#pragma once

#include "profile/band.h"
#include "profile/store/trace.h"

/* All zero is empty. */
typedef struct {
    Trace created, finished; /* the value is the thread's id */
    Trace labelled;    /* the time stands for a thread's id, and the value is its label's number */
    GPtrArray *labels; /* of char *, in which every number has become "#"; may be NULL */
    GHashTable *numbers; /* from a label to 1 + its number; only while it is being written */
} ThreadLog;

void threads_label(ThreadLog *log, uint32_t id, Bytes label);
/* An array of Band: one for the threads without a label, and then one for each label. */
GArray *threads_bands(const ThreadLog *log);
/* Maps a thread's id to the number of its band. If it has had several labels, the last counts. */
GHashTable *threads_by_label(const ThreadLog *log);
ThreadLog threads_copy(const ThreadLog *log);
void threads_clear(ThreadLog *log);
