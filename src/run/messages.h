/* What a run has to say. Messages gather for each input and are passed on in order, so that threads
 * never reorder them. */
#pragma once

#include "base/warning.h"

#include <stdbool.h>

/* From the least to the worst. */
typedef enum { SEVERITY_PROGRESS, SEVERITY_WARNING, SEVERITY_GATE, SEVERITY_FAILURE } Severity;

typedef struct {
    Severity severity;
    char *file; /* may be NULL */
    char *text;
} Message;

typedef struct {
    const char *verb;
    size_t task, task_count;
    uint64_t bytes_done, bytes_in_all; /* 0 if they are not known */
    const char *status; /* if following, shown instead of the other fields; else NULL */
} Progress;

/* The callbacks of whoever started a run. They are called only on the thread that started it. */
typedef struct {
    void *context;
    void (*message)(void *context, const Message *message);
    /* Called while work takes long, and then once with NULL. The callback itself may be NULL. */
    void (*progress)(void *context, const Progress *progress);
    const _Atomic bool *interrupted; /* set when a signal asks the run to end */
} Observer;

/* An empty list of Message. */
GPtrArray *messages_new(void);
/* Adds a message, unless the list has the same text for the same file already. */
void messages_add(GPtrArray *messages, Severity severity, const char *file, const char *text);
void messages_warn(GPtrArray *messages, const char *file, const Warning *warning);
/* Adds a warning about the run as a whole. */
void messages_warn_of(GPtrArray *messages, WarningCode code, const char *const *details);

/* Adds *error as a failure, and clears it. Returns false. */
bool messages_take_error(GPtrArray *messages, const char *file, GError **error);
bool messages_hold_failure(const GPtrArray *messages);
/* Sends the messages to the observer, and empties the list. */
void messages_deliver(GPtrArray *messages, const Observer *observer);
