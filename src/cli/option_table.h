/* The options: what getopt_long parses, and what --help lists. */
#pragma once

#include <stdio.h>

/* An option that has a letter is known by it. */
typedef enum {
    OPTION_FORMAT = 256,
    OPTION_OUT_DIR,
    OPTION_CHART,
    OPTION_CLOCK,
    OPTION_FROM,
    OPTION_TO,
    OPTION_INCLUDE,
    OPTION_EXCLUDE,
    OPTION_GROUP_BY,
    OPTION_BANDS,
    OPTION_TRACE,
    OPTION_SORT,
    OPTION_REVERSE,
    OPTION_MARKERS,
    OPTION_MESSAGES,
    OPTION_NO_MARKERS,
    OPTION_STYLE,
    OPTION_OVERLAY,
    OPTION_SIZE,
    OPTION_SCALE,
    OPTION_THEME,
    OPTION_TRANSPARENT,
    OPTION_PATTERN,
    OPTION_TITLE,
    OPTION_LEGEND,
    OPTION_X_MAX,
    OPTION_Y_MAX,
    OPTION_COLORS,
    OPTION_UNIFORM_SCALE,
    OPTION_BASELINE,
    OPTION_MAX_PEAK,
    OPTION_MAX_INCREASE,
    OPTION_FAIL_ON_LEAK,
    OPTION_STRICT,
    OPTION_VERSION,
} OptionId;

typedef struct {
    int id;            /* an OptionId or a letter; 0 for the heading of a section */
    const char *name;  /* NULL for hp2ps's flags, whose values are attached and optional */
    const char *value; /* what it takes; NULL if nothing */
    const char *help;
} Option;

/* Ends with an entry that has no help. */
extern const Option OPTIONS[];

void print_help(FILE *stream);
