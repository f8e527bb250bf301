/* Writes files so that a failure harms nothing. */
#pragma once

#include "base/error.h"

#include <sys/stat.h>
#include <unistd.h>

/* Like stat, but "-" stands for the descriptor `standard_stream`. Returns true on success. */
bool files_look_up(const char *path, int standard_stream, struct stat *file);
/* Returns the path that `path` leads to through symbolic links, even if no file is there yet. The
 * caller frees it. */
char *files_follow_links(const char *path);

/* Fails as files_write would, as far as that can be told without writing. */
bool files_check_writable(const char *path, GError **error);
/* Whether the file system that holds `folder` has next to no room left. */
bool files_disk_is_full(const char *folder);

/* A regular file is replaced whole or not at all, and keeps its permissions. "-", a pipe or a
 * device is written in place, but a terminal gets nothing `binary`. */
bool files_write(const char *path, const GString *bytes, bool binary, GError **error);
/* Waits for replacements that are under way, and blocks new ones. Call it before exiting. */
void files_stop_replacing(void);

/* Appends whole lines, after ending any that a killed writer left open. Several processes may
 * append at once. It fails rather than make the file larger than `most` bytes. */
bool files_append_lines(const char *path, const GString *lines, size_t most, GError **error);

/* Opens an unlinked temporary file, which leaves nothing behind however we exit. Returns its
 * descriptor, or -1. */
int files_open_nameless(GError **error);

bool files_make_directory(const char *path, GError **error);

/* Keeps other processes that lock `path` waiting, so that it can be read, changed and replaced. */
typedef int FileLock;
FileLock files_lock(const char *path);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(FileLock, close, -1)

/* Whether the path is one of the names of standard output, such as "-". */
bool files_is_standard_output(const char *path);
