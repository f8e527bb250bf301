#include "run/files/source_paths.h"

#include "base/text.h"

#include <string.h>

enum { MOST_FOLDERS = 20000 };

static bool is_build_folder(const char *name)
{
    return name[0] == '.' || g_str_equal(name, "dist-newstyle") ||
           g_str_equal(name, "node_modules");
}

static int compare_paths(const void *left, const void *right, void *unused G_GNUC_UNUSED)
{
    return strcmp(left, right);
}

static void queue_subfolders(GQueue *folders, const char *root, const char *folder)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    GQueue found = G_QUEUE_INIT;
    for (const char *name = NULL;
         directory != NULL && (name = g_dir_read_name(directory)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (!is_build_folder(name) && g_file_test(child, G_FILE_TEST_IS_DIR) &&
            !g_file_test(child, G_FILE_TEST_IS_SYMLINK)) {
            g_queue_push_tail(&found, g_build_filename(folder, name, NULL));
        }
    }
    g_queue_sort(&found, compare_paths, NULL);
    while (!g_queue_is_empty(&found)) {
        g_queue_push_tail(folders, g_queue_pop_head(&found));
    }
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
    GQueue folders = G_QUEUE_INIT;
    g_queue_push_tail(&folders, g_strdup(""));
    char *found = NULL;
    for (size_t seen = 0; found == NULL && seen < MOST_FOLDERS && !g_queue_is_empty(&folders);
         seen++) {
        g_autofree char *folder = g_queue_pop_head(&folders);
        g_autofree char *path = g_build_filename(root, folder, tail, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            found = g_build_filename(folder, tail, NULL);
        } else {
            queue_subfolders(&folders, root, folder);
        }
    }
    g_queue_clear_full(&folders, g_free);
    return found != NULL ? found : g_strdup(tail);
}
