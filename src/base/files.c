#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

struct Guard {
    GHashTable *identities;
};

Guard *guard_new(void)
{
    Guard *guard = g_new(Guard, 1);
    guard->identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return guard;
}

void guard_free(Guard *guard)
{
    g_hash_table_unref(guard->identities);
    g_free(guard);
}

static char *identity_of(const struct stat *file)
{
    return g_strdup_printf("%ju:%ju", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino);
}

static bool look_up(const char *path, int standard_stream, struct stat *file)
{
    return (strcmp(path, "-") == 0 ? fstat(standard_stream, file) : stat(path, file)) == 0;
}

void guard_protect(Guard *guard, const char *path)
{
    struct stat file;
    if (path != NULL && look_up(path, STDIN_FILENO, &file) && S_ISREG(file.st_mode)) {
        g_hash_table_add(guard->identities, identity_of(&file));
    }
}

static bool fail_to_write(const char *reason, GError **error)
{
    return error_set(error, ERROR_OUTPUT,
                     "cannot write it: %s; check the directory, its permissions and the free space",
                     reason);
}

static bool write_descriptor(int descriptor, const GString *bytes, bool binary, GError **error)
{
    if (binary && isatty(descriptor)) {
        return error_set(error, ERROR_OUTPUT,
                         "binary output is not sent to a terminal; redirect it, or give -o FILE");
    }
    for (size_t written = 0; written < bytes->len;) {
        const ssize_t count = write(descriptor, bytes->str + written, bytes->len - written);
        if (count < 0 && errno == EPIPE) {
            return error_set(error, ERROR_OUTPUT,
                             "cannot write it: the pipe was closed; check what reads it");
        }
        if (count < 0 && errno != EINTR) {
            return fail_to_write(g_strerror(errno), error);
        }
        written += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool write_in_place(const char *path, const GString *bytes, bool binary, GError **error)
{
    const int descriptor = open(path, O_WRONLY | O_APPEND | O_NOCTTY);
    if (descriptor < 0) {
        return fail_to_write(g_strerror(errno), error);
    }
    const bool written = write_descriptor(descriptor, bytes, binary, error);
    close(descriptor);
    return written;
}

/* A link is written through, even one whose target does not exist yet. */
static char *follow_links(const char *path)
{
    char *followed = g_strdup(path);
    char *target = NULL;
    for (int i = 0; i < MAX_LINKS && (target = g_file_read_link(followed, NULL)) != NULL; i++) {
        g_autofree char *directory = g_path_get_dirname(followed);
        g_free(followed);
        followed = g_path_is_absolute(target) ? g_strdup(target)
                                              : g_build_filename(directory, target, NULL);
        g_free(target);
    }
    return followed;
}

static bool replace_file(const char *path, const GString *bytes, int mode, GError **error)
{
    g_autofree char *real_path = follow_links(path);
    g_autoptr(GError) problem = NULL;
    if (g_file_set_contents_full(real_path, bytes->str, (gssize)bytes->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 mode, &problem)) {
        return true;
    }
    const char *cause = g_strrstr(problem->message, ": "); /* the rest names a temporary file */
    return fail_to_write(cause != NULL ? cause + 2 : problem->message, error);
}

bool files_write(const char *path, const GString *bytes, bool binary, const Guard *guard,
                 GError **error)
{
    struct stat file;
    const bool exists = look_up(path, STDOUT_FILENO, &file);
    g_autofree char *identity = exists ? identity_of(&file) : NULL;
    if (exists && guard != NULL && g_hash_table_contains(guard->identities, identity)) {
        return error_set(error, ERROR_OUTPUT,
                         "it is an input, and is not overwritten; choose another name with -o");
    }
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        return write_descriptor(STDOUT_FILENO, bytes, binary, error);
    }
    const bool open_file = g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/") ||
                           strcmp(path, "/dev/stderr") == 0;
    if (exists && (open_file || !S_ISREG(file.st_mode))) {
        return write_in_place(path, bytes, binary, error);
    }
    return replace_file(path, bytes, exists ? (int)(file.st_mode & 0777) : 0666, error);
}
