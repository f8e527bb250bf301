#include "run/files/source_paths.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_FOLDERS = 20000 };

static bool is_build_folder(const char *name)
{
    return name[0] == '.' || g_str_equal(name, "dist-newstyle") ||
           g_str_equal(name, "node_modules");
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void queue_subfolders(GPtrArray *folders, const char *root, const char *folder)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    GPtrArray *found = g_ptr_array_new();
    for (const char *name = NULL;
         directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (!is_build_folder(name) && g_file_test(child, G_FILE_TEST_IS_DIR) &&
            !g_file_test(child, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_add(found, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(found, compare_paths);
    g_ptr_array_extend_and_steal(folders, found);
}

char *source_path_in(const char *root, const char *logged)
{
    g_autofree char *whole_root = g_canonicalize_filename(root, NULL);
    const char *tail = logged;
    if (g_str_has_prefix(tail, whole_root) && tail[strlen(whole_root)] == '/') {
        tail += strlen(whole_root) + 1;
    }
    while (g_str_has_prefix(tail, "./") || g_str_has_prefix(tail, "../")) {
        tail = strchr(tail, '/') + 1;
    }
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint i = 0; i < folders->len && i < MOST_FOLDERS; i++) {
        const char *folder = folders->pdata[i];
        g_autofree char *path = g_build_filename(root, folder, tail, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return g_build_filename(folder, tail, NULL);
        }
        queue_subfolders(folders, root, folder);
    }
    return g_strdup(tail);
}
