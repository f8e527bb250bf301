/* Keeps a run from writing over a file that it uses for something else. */
#pragma once

#include "base/error.h"

/* The files that a run uses, each with its role, such as "an input". A file is known under any of
 * its names, and even before it exists. */
typedef GHashTable Guard;

Guard *guard_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, g_hash_table_unref)

/* Records that the run uses `path` as `role`, a static string. A `path` of "-" is standard input,
 * and NULL is ignored. */
void guard_protect(Guard *guard, const char *path, const char *role);
/* True if `path` may be written; fails if guard_protect gave it a role. "-" is standard output. */
bool guard_allows(const Guard *guard, const char *path, GError **error);

/* Whether two names are of one file or directory. "-" is standard input. */
bool files_are_one(const char *one, const char *other);
