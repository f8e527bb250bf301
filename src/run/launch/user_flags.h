/* The options that the user gives a program's runtime: in its arguments, or in GHCRTS. */
#pragma once

#include "process/program.h"

/* Of char *, in the order in which the runtime takes them. A breakdown that the program was linked
 * with is among them, since no later option can replace it. */
GPtrArray *user_flags_of(const Program *program, char **command);

/* Fails if one begins with any of `prefixes`, which end in NULL. `ours` is the option that needs
 * to set it. */
bool user_flags_allow(const GPtrArray *flags, const char *const *prefixes, const char *ours,
                      GError **error);

/* Adds the program's arguments to a list of strings. `statistics` keeps -s, -S and -t among them.
 */
void user_arguments_add(GPtrArray *argv, char **command, bool statistics);
