#include "base/guard.h"

#include "base/files.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *path;
    const char *role;
} Protected;

static void free_protected(void *file)
{
    g_free(((Protected *)file)->path);
    g_free(file);
}

/* The table maps both the device and inode of each file, and its real name, to a Protected. */
Guard *guard_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_protected);
}

/* The device and inode of a regular file, as text; NULL for anything else. */
static char *identity_of(const char *path, int standard_stream)
{
    struct stat file;
    return files_look_up(path, standard_stream, &file) && S_ISREG(file.st_mode)
               ? g_strdup_printf("%ju:%ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino)
               : NULL;
}

/* The absolute name without links, even if the file does not exist. NULL for a pipe or device. */
static char *real_name(const char *path)
{
    g_autofree char *followed = files_follow_links(path);
    g_autofree char *directory = g_path_get_dirname(followed);
    g_autofree char *real_directory = realpath(directory, NULL);
    g_autofree char *name = g_path_get_basename(followed);
    const bool special = strcmp(path, "-") == 0 || (g_file_test(path, G_FILE_TEST_EXISTS) &&
                                                    !g_file_test(path, G_FILE_TEST_IS_REGULAR));
    return special                  ? NULL
           : real_directory != NULL ? g_build_filename(real_directory, name, NULL)
                                    : g_canonicalize_filename(followed, NULL);
}

void guard_protect(Guard *guard, const char *path, const char *role)
{
    char *const names[] = {path != NULL ? identity_of(path, STDIN_FILENO) : NULL,
                           path != NULL ? real_name(path) : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != NULL) {
            g_hash_table_insert(guard, names[i],
                                g_memdup2(&(Protected){g_strdup(path), role}, sizeof(Protected)));
        }
    }
}

/* The protected file with the same device and inode as `path`, or NULL. The match is checked again,
 * since a deleted file's inode may have been reused. */
static const Protected *protected_by_identity(const Guard *guard, const char *path)
{
    g_autofree char *identity = identity_of(path, STDOUT_FILENO);
    const Protected *file = identity != NULL ? g_hash_table_lookup((Guard *)guard, identity) : NULL;
    g_autofree char *now = file != NULL ? identity_of(file->path, STDIN_FILENO) : NULL;
    return g_strcmp0(now, identity) == 0 ? file : NULL;
}

bool guard_allows(const Guard *guard, const char *path, GError **error)
{
    g_autofree char *name = real_name(path);
    const Protected *file = protected_by_identity(guard, path);
    if (file == NULL && name != NULL) {
        file = g_hash_table_lookup((Guard *)guard, name);
    }
    return file == NULL ||
           error_set(error, ERROR_OUTPUT,
                     "it is %s, and is not overwritten; give each file a name of its own",
                     file->role);
}

bool files_are_one(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return files_look_up(one, STDIN_FILENO, &first) &&
           files_look_up(other, STDIN_FILENO, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
