/* Standard error, and the exit status that follows from what was said there. */
#pragma once

#include "run/messages.h"

typedef enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_GATE = 3 } ExitStatus;

typedef struct {
    bool quiet;
    bool line_open; /* a line of progress is on the terminal */
    Severity worst;
} Console;

/* Prints one line on standard error, about `file` unless that is NULL. */
void console_say(const char *file, const char *text);
/* Returns an observer that prints messages, and also progress if it is on a terminal. */
Observer console_observer(Console *console);
ExitStatus console_status(const Console *console);
