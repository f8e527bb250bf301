/* Writes outputs so that a failure harms nothing. */
#pragma once

#include "base/error.h"

/* The files that no output may replace. */
typedef struct Guard Guard;

Guard *guard_new(void);
void guard_free(Guard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_free)

/* By identity, so under any name. "-" is standard input; NULL or a missing file is ignored. */
void guard_protect(Guard *guard, const char *path);

/* A regular file is replaced whole or not at all. "-", a pipe or a device is written in place, but
 * a terminal gets nothing `binary`. `guard` may be NULL. */
bool files_write(const char *path, const GString *bytes, bool binary, const Guard *guard,
                 GError **error);
