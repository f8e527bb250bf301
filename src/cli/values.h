/* Reads the values of options. A failure is an ERROR_USAGE that says what is allowed. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *option; /* as the user would write it: "--size" */
    const char *text;
    GError **error;
} Value;

bool value_reject(Value value, const char *allowed);

bool value_pattern(Value value, GRegex **pattern);

/* "960x540", "85x60mm", "8inx5in"; the results are in px. */
bool value_page_size(Value value, double *width, double *height);

/* hp2ps's "-e8in": a width, by default in points, and two thirds of it as the height. */
bool value_page_width(Value value, double *width, double *height);
