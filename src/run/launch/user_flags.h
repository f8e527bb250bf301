/* The options that a program's runtime gets without us: built in, in GHCRTS, or as arguments. */
#pragma once

#include "process/program.h"

/* Both are of char *, in the order in which the runtime takes them. */
typedef struct {
    GPtrArray *all;
    /* Those that we do not override: what the user gives, and a built-in breakdown, since no later
     * option can replace that. */
    GPtrArray *binding;
} UserFlags;

UserFlags user_flags_of(const Program *program, char **command);
void user_flags_clear(UserFlags *flags);

/* Fails if a binding one begins with any of `prefixes`, which end in NULL. `ours` is the option
 * that needs to set it. */
bool user_flags_allow(const UserFlags *flags, const char *const *prefixes, const char *ours,
                      GError **error);

/* How many capabilities they ask for. */
uint32_t user_flags_capabilities(const UserFlags *flags);

/* Adds the program's arguments to a list of strings, less the runtime's options that `ours`
 * replace.
 */
void user_arguments_add(GPtrArray *argv, char **command, const GPtrArray *ours);
