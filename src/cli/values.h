/* Reads the values of options. A failure is an ERROR_USAGE that says what is allowed. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    const char *option; /* as the user would write it: "--size" */
    const char *text;
    GError **error;
} Value;

bool value_reject(Value value, const char *allowed);

/* `names` ends in NULL. *index is the position of the one given. */
bool value_choice(Value value, const char *const *names, unsigned *index);

/* A list with commas, as a set of bits. */
bool value_choices(Value value, const char *const *names, unsigned *bits);

bool value_count(Value value, unsigned least, unsigned most, unsigned *count);
bool value_number(Value value, double least, double most, double *number);
bool value_percent(Value value, double most, double *percent);
bool value_size(Value value, uint64_t least, uint64_t *bytes);
bool value_duration(Value value, double *seconds);
bool value_pattern(Value value, GRegex **pattern);

/* "960x540", "85x60mm", "8inx5in"; the results are in px. */
bool value_page_size(Value value, double *width, double *height);

/* hp2ps's "-e8in": a width, by default in points, and two thirds of it as the height. */
bool value_page_width(Value value, double *width, double *height);
