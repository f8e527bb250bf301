/* The project's GError domain. A message reads "what happened; what to do". */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_INPUT,   /* unreadable, foreign, or past a limit */
    ERROR_NO_DATA, /* a sound log that lacks what this chart needs */
    ERROR_OUTPUT,
    ERROR_USAGE,
} ErrorKind;

GQuark error_domain(void);

/* Sets *error and returns false, so that a caller can `return error_set(...)`. */
bool error_set(GError **error, ErrorKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

bool error_is(const GError *error, ErrorKind kind);
