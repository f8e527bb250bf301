#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statvfs.h>

enum { MAX_LINKS = 40 };

/* Read-locked while a temporary file exists. It is global because signals are. */
static GRWLock replacing;

void files_stop_replacing(void)
{
    g_rw_lock_writer_lock(&replacing);
}

bool files_look_up(const char *path, int standard_stream, struct stat *file)
{
    return (strcmp(path, "-") == 0 ? fstat(standard_stream, file) : stat(path, file)) == 0;
}

char *files_follow_links(const char *path)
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

/* Writes `bytes`, with the owner and mode of `old`, the file being replaced (NULL if none). A
 * replacement is synced, so that a crash cannot leave it empty. */
static bool fill_temporary(int descriptor, const GString *bytes, const struct stat *old,
                           GError **error)
{
    if (old != NULL) {
        /* Only root can keep the owner, and some file systems have neither owners nor modes. */
        (void)(fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
               fchown(descriptor, (uid_t)-1, old->st_gid) == 0);
        (void)fchmod(descriptor, old->st_mode & 0777);
    }
    return write_descriptor(descriptor, bytes, false, error) &&
           (old == NULL || fsync(descriptor) == 0 || errno == EINVAL ||
            fail_to_write(g_strerror(errno), error));
}

/* g_file_set_contents would apply the umask again, and can make the temporary name too long. */
static bool replace_file(const char *path, const GString *bytes, const struct stat *old,
                         GError **error)
{
    g_autofree char *real_path = files_follow_links(path);
    g_autofree char *directory = g_path_get_dirname(real_path);
    g_autofree char *temporary = g_build_filename(directory, ".hp2chart-XXXXXX", NULL);
    G_GNUC_UNUSED g_autoptr(GRWLockReaderLocker) lock = g_rw_lock_reader_locker_new(&replacing);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY, old != NULL ? 0600 : 0666);
    if (descriptor < 0) {
        return fail_to_write(g_strerror(errno), error);
    }
    const bool filled = fill_temporary(descriptor, bytes, old, error);
    const bool closed = close(descriptor) == 0;
    const bool replaced = filled && ((closed && rename(temporary, real_path) == 0) ||
                                     fail_to_write(g_strerror(errno), error));
    if (!replaced) {
        unlink(temporary);
    }
    return replaced;
}

static bool check_unprotected(const char *path, const struct stat *file, GError **error)
{
    return ((file->st_mode & 0222) != 0 && access(path, W_OK) == 0) ||
           error_set(error, ERROR_OUTPUT,
                     "it is write-protected, and is not replaced; change its permissions, or "
                     "choose another name");
}

bool files_check_writable(const char *path, GError **error)
{
    struct stat file;
    const bool exists = stat(path, &file) == 0;
    if (exists && S_ISDIR(file.st_mode)) {
        return fail_to_write(g_strerror(EISDIR), error);
    }
    if (!exists && errno != ENOENT) {
        return fail_to_write(g_strerror(errno), error);
    }
    if (exists && !S_ISREG(file.st_mode)) {
        return true;
    }
    g_autofree char *real_path = files_follow_links(path);
    g_autofree char *directory = g_path_get_dirname(real_path);
    return (!exists || check_unprotected(path, &file, error)) &&
           (access(directory, W_OK | X_OK) == 0 || fail_to_write(g_strerror(errno), error));
}

bool files_disk_is_full(const char *folder)
{
    enum { LEAST_ROOM = 64 * 1024 };
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && (uint64_t)disk.f_bavail * disk.f_frsize < LEAST_ROOM;
}

int files_open_nameless(GError **error)
{
    g_autofree char *name = NULL;
    const int descriptor = g_file_open_tmp("hp2chart-XXXXXX", &name, error);
    if (descriptor >= 0) {
        unlink(name);
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
    return descriptor;
}

bool files_is_standard_output(const char *path)
{
    static const char *const NAMES[] = {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", NULL};
    return g_strv_contains(NAMES, path);
}

bool files_write(const char *path, const GString *bytes, bool binary, GError **error)
{
    struct stat file;
    const bool exists = files_look_up(path, STDOUT_FILENO, &file);
    if (files_is_standard_output(path)) {
        return write_descriptor(STDOUT_FILENO, bytes, binary, error);
    }
    const bool open_file = g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/") ||
                           strcmp(path, "/dev/stderr") == 0;
    if (exists && (open_file || !S_ISREG(file.st_mode))) {
        return write_in_place(path, bytes, binary, error);
    }
    if (exists && !check_unprotected(path, &file, error)) {
        return false;
    }
    return replace_file(path, bytes, exists ? &file : NULL, error);
}

static void lock_exclusively(int descriptor)
{
    while (flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
}

bool files_append_lines(const char *path, const GString *lines, size_t most, GError **error)
{
    const int descriptor = open(path, O_RDWR | O_APPEND | O_CREAT | O_NOCTTY, 0666);
    if (descriptor < 0) {
        return fail_to_write(g_strerror(errno), error);
    }
    lock_exclusively(descriptor);
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char last = '\n';
    const bool torn = size > 0 && pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
    g_autoptr(GString) all = g_string_append(g_string_new(torn ? "\n" : ""), lines->str);
    const bool written = (size_t)MAX(size, 0) + all->len <= most
                             ? write_descriptor(descriptor, all, false, error)
                             : error_set(error, ERROR_OUTPUT,
                                         "nothing was added to it, since it would exceed the limit "
                                         "of %zu MiB; remove its oldest lines",
                                         most >> 20);
    return (close(descriptor) == 0 || !written || fail_to_write(g_strerror(errno), error)) &&
           written;
}

bool files_make_directory(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_set(error, ERROR_OUTPUT,
                     "cannot make the directory: %s; check the one above it, and its permissions",
                     g_strerror(errno));
}

/* Locks the file's directory, since the file itself gets replaced. Returns -1, with no lock, if the
 * directory cannot be opened. */
FileLock files_lock(const char *path)
{
    g_autofree char *real_path = files_follow_links(path);
    g_autofree char *directory = g_path_get_dirname(real_path);
    const int descriptor = open(directory, O_RDONLY | O_DIRECTORY);
    lock_exclusively(descriptor);
    return descriptor;
}
