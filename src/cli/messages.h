/* What is said on standard error. Messages are gathered for each input and printed in order, so
 * that threads never reorder them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_GATE = 3 } ExitStatus;

typedef struct {
    GString *text;
    bool quiet;
    ExitStatus status;
} Messages;

Messages messages_new(bool quiet);

/* Prints what has gathered so far. */
void messages_flush(Messages *messages);

/* Flushes, frees, and returns the status. */
ExitStatus messages_close(Messages *messages);

/* `file` may be NULL. A warning that was just given is not repeated. */
void messages_warn(Messages *messages, const char *file, const char *text);
void messages_fail(Messages *messages, ExitStatus status, const char *file, const char *text);

/* Reports *error with its fitting status, and clears it. Returns false. */
bool messages_take_error(Messages *messages, const char *file, GError **error);

/* A failure outranks a failed gate. */
ExitStatus worse_status(ExitStatus one, ExitStatus other);
