/* The options that a program's runtime gets without us: built in, in GHCRTS, or as arguments. */
#pragma once

#include "process/program.h"

/* Both are of char *, in the order in which the runtime takes them. */
typedef struct {
    GPtrArray *all;
    /* The flags that we must not override: the user's own, and a built-in -h, since no later option
     * can replace that. */
    GPtrArray *binding;
} UserFlags;

UserFlags user_flags_of(const Program *program, char **command);
void user_flags_clear(UserFlags *flags);

/* Fails if a binding flag begins with one of the NULL-terminated `prefixes`. `ours` names the
 * hp2chart option that needs to set that flag. */
bool user_flags_allow(const UserFlags *flags, const char *const *prefixes, const char *ours,
                      GError **error);

/* Returns how many capabilities the flags ask for. */
uint32_t user_flags_capabilities(const UserFlags *flags);

/* Appends the program's arguments to `argv`, except the runtime options that `ours` replace. */
void user_arguments_add(GPtrArray *argv, char **command, const GPtrArray *ours);
