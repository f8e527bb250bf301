/* The names of inputs, and of the outputs that are made from them. */
#pragma once

#include "run/plan.h"

/* Returns the path that an argument means: "prog" is prog.hp or prog.eventlog, if that exists. */
char *names_find_input(const char *argument);

/* Returns a base name for each input's outputs. No two are alike. */
GPtrArray *names_for_bases(const GPtrArray *inputs);

/* Returns an output's path. `kind` is a chart's name to put before the extension, or NULL. */
char *names_for_output(const OutputPlan *outputs, const Target *target, const char *base,
                       const char *kind);

/* The file's name, less its folder and the endings of a log or of JSON. */
char *names_stem(const char *path);

/* What messages call an input. */
static inline const char *names_for_message(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}
