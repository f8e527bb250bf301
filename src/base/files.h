/* Writes files so that a failure harms nothing. */
#pragma once

#include "base/error.h"

/* The files that a run uses, each with its role, such as "an input". A file is known under any of
 * its names, and even before it exists. */
typedef struct Guard Guard;

Guard *guard_new(void);
void guard_free(Guard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_free)

/* `role` is static. "-" is standard input, and NULL is ignored. */
void guard_protect(Guard *guard, const char *path, const char *role);
/* Fails if a file that is to be written has a role. "-" is standard output. */
bool guard_allows(const Guard *guard, const char *path, GError **error);

/* A regular file is replaced whole or not at all, and keeps its permissions. "-", a pipe or a
 * device is written in place, but a terminal gets nothing `binary`. */
bool files_write(const char *path, const GString *bytes, bool binary, GError **error);
/* Before the process ends: waits for replacements that are under way, and lets no more begin. */
void files_stop_replacing(void);

/* Adds whole lines, after ending any that a killed writer left open. Others may add at once. It
 * fails rather than make the file larger than `most` bytes. */
bool files_append_lines(const char *path, const GString *lines, size_t most, GError **error);

bool files_make_directory(const char *path, GError **error);

/* Keeps other processes that lock `path` waiting, so that it can be read, changed and replaced. */
typedef int FileLock;
FileLock files_lock(const char *path);
void files_unlock(FileLock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(FileLock, files_unlock, -1)
