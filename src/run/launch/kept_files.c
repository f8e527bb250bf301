#include "run/launch/kept_files.h"

#include "base/files.h"
#include "formats/resident/resident.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool kept_files_set_aside(const char *stem, GError **error)
{
    static const char *const ENDINGS[] = {".eventlog", ".hp",     ".prof",  RESIDENT_ENDING,
                                          ".stats",    ".stdout", ".stderr"};
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *name = g_path_get_basename(stem);
    g_autofree char *previous = g_build_filename(folder, "previous", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
        g_autofree char *from = g_strconcat(stem, ENDINGS[i], NULL);
        g_autofree char *to = g_strconcat(previous, "/", name, ENDINGS[i], NULL);
        if (g_file_test(from, G_FILE_TEST_EXISTS) &&
            (g_mkdir_with_parents(previous, 0777) != 0 || g_rename(from, to) != 0)) {
            return error_set(error, ERROR_OUTPUT,
                             "cannot move %s to %s: %s; give --keep another folder", from, previous,
                             g_strerror(errno));
        }
    }
    return true;
}

struct Diversion {
    char *name, *target;
    char *saved; /* NULL if no file had the name */
    bool linked;
    int lock; /* on the directory, since another run of the program may want the name too */
};

static bool is_in_current_directory(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat here;
    struct stat there;
    return stat(".", &here) == 0 && stat(folder, &there) == 0 && here.st_dev == there.st_dev &&
           here.st_ino == there.st_ino;
}

static bool save_and_link(Diversion *diversion)
{
    struct stat file;
    if (lstat(diversion->name, &file) == 0) {
        g_autofree char *unique = g_uuid_string_random();
        g_autofree char *saved = g_strdup_printf("%s.saved-%.8s", diversion->name, unique);
        if (g_rename(diversion->name, saved) != 0) {
            return false;
        }
        diversion->saved = g_steal_pointer(&saved);
    }
    diversion->linked = symlink(diversion->target, diversion->name) == 0;
    return diversion->linked;
}

Diversion *diversion_begin(const char *name, const char *target, GError **error)
{
    Diversion *diversion = g_new(Diversion, 1);
    *diversion =
        (Diversion){g_strdup(name), g_strdup(target), .lock = open(".", O_RDONLY | O_CLOEXEC)};
    if (diversion->lock >= 0) {
        flock(diversion->lock, LOCK_EX);
    }
    g_autofree char *target_name = g_path_get_basename(target);
    if ((g_str_equal(name, target_name) && is_in_current_directory(target)) ||
        save_and_link(diversion)) {
        return diversion;
    }
    error_set(error, ERROR_OUTPUT,
              "this GHC writes %s in the current directory, which failed: %s; run it from another",
              name, g_strerror(errno));
    diversion_end(diversion, NULL);
    return NULL;
}

void diversion_end(Diversion *diversion, const _Atomic bool *gone)
{
    while (gone != NULL && !*gone && !g_file_test(diversion->target, G_FILE_TEST_EXISTS)) {
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    if (diversion->saved != NULL) {
        g_rename(diversion->saved, diversion->name);
    } else if (diversion->linked) {
        g_unlink(diversion->name);
    }
    if (diversion->lock >= 0) {
        close(diversion->lock);
    }
    g_free(diversion->name);
    g_free(diversion->target);
    g_free(diversion->saved);
    g_free(diversion);
}
