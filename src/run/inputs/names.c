#include "run/inputs/names.h"

#include <string.h>

static const char *const LOG_ENDINGS[] = {".hp", ".eventlog", ".json", ".jsonl", NULL};
static const char *const PACKED_ENDINGS[] = {".gz", ".zst", NULL};
/* So many of LOG_ENDINGS, from the first, are tried on a name that is given without an ending. */
enum { TRUE_LOG_ENDINGS = 2 };

/* Removes the first of `endings` that `name` has, unless nothing would be left. Returns whether it
 * removed one. */
static bool strip_ending(char *name, const char *const *endings)
{
    for (; *endings != NULL; endings++) {
        if (g_str_has_suffix(name, *endings) && strlen(name) > strlen(*endings)) {
            name[strlen(name) - strlen(*endings)] = '\0';
            return true;
        }
    }
    return false;
}

/* The endings are tried first, since "prog" itself usually exists too, as the executable. */
char *names_find_input(const char *argument)
{
    g_autofree char *stem = g_strdup(argument);
    const bool bare = !strip_ending(stem, PACKED_ENDINGS) && !strip_ending(stem, LOG_ENDINGS) &&
                      strcmp(argument, "-") != 0;
    for (size_t i = 0; bare && i < TRUE_LOG_ENDINGS; i++) {
        g_autofree char *path = g_strconcat(argument, LOG_ENDINGS[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            return g_steal_pointer(&path);
        }
    }
    return g_strdup(argument);
}

typedef enum { NAME_PLAIN, NAME_WITH_FOLDER = 1, NAME_WITH_ENDING = 2 } NameParts;

static char *base_of(const char *input, unsigned parts)
{
    g_autofree char *name =
        strcmp(input, "-") == 0 ? g_strdup("stdin") : g_path_get_basename(input);
    strip_ending(name, PACKED_ENDINGS);
    if ((parts & NAME_WITH_ENDING) == 0) {
        strip_ending(name, LOG_ENDINGS);
    }
    g_autofree char *directory = g_path_get_dirname(input);
    g_autofree char *folder = g_path_get_basename(directory);
    const bool named_folder = folder[0] != '.' && folder[0] != '/';
    return parts & NAME_WITH_FOLDER && named_folder ? g_strconcat(folder, "-", name, NULL)
                                                    : g_steal_pointer(&name);
}

char *names_stem(const char *path)
{
    return base_of(path, NAME_PLAIN);
}

/* Returns base_of in lower case, since some file systems ignore case. */
static char *folded_base(const char *input, unsigned parts)
{
    g_autofree char *base = base_of(input, parts);
    return g_ascii_strdown(base, -1);
}

/* Where inputs share a name, adds `part` to their names if that helps to tell them apart. */
static void tell_apart(const GPtrArray *inputs, unsigned *parts, NameParts part)
{
    g_autoptr(GHashTable) first_longer =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) helped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        char *name = folded_base(inputs->pdata[i], parts[i]);
        g_autofree char *longer = folded_base(inputs->pdata[i], parts[i] | part);
        const char *first = g_hash_table_lookup(first_longer, name);
        if (first == NULL) {
            g_hash_table_insert(first_longer, name, g_steal_pointer(&longer));
        } else if (strcmp(first, longer) != 0) {
            g_hash_table_add(helped, name);
        } else {
            g_free(name);
        }
    }
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *name = folded_base(inputs->pdata[i], parts[i]);
        parts[i] |= g_hash_table_contains(helped, name) ? part : NAME_PLAIN;
    }
}

GPtrArray *names_for_bases(const GPtrArray *inputs)
{
    g_autofree unsigned *parts = g_new0(unsigned, inputs->len);
    tell_apart(inputs, parts, NAME_WITH_FOLDER);
    tell_apart(inputs, parts, NAME_WITH_ENDING);
    GPtrArray *bases = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *wanted = base_of(inputs->pdata[i], parts[i]);
        char *base = g_strdup(wanted);
        for (unsigned number = 2; !g_hash_table_add(taken, g_ascii_strdown(base, -1)); number++) {
            g_free(base);
            base = g_strdup_printf("%s-%u", wanted, number);
        }
        g_ptr_array_add(bases, base);
    }
    return bases;
}

char *names_for_output(const OutputPlan *outputs, const Target *target, const char *base,
                       const char *kind)
{
    if (target->path == NULL) {
        g_autofree char *name = g_strconcat(base, kind != NULL ? "." : "", text_or(kind, ""), ".",
                                            target->extension, NULL);
        return g_build_filename(text_or(outputs->out_dir, ""), name, NULL);
    }
    if (kind == NULL) {
        return g_strdup(target->path);
    }
    const char *dot = strrchr(target->path, '.');
    if (dot == NULL || strchr(dot, '/') != NULL) {
        dot = target->path + strlen(target->path);
    }
    return g_strdup_printf("%.*s.%s%s", (int)(dot - target->path), target->path, kind, dot);
}
