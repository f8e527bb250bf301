#include "run/diagnosis/sources.h"

#include "profile/names/ghc_names.h"

#include <glib/gstdio.h>
#include <string.h>

enum { LARGEST_SOURCE = 4 << 20, PACKAGE_DEPTH = 2, MOST_ENTRIES = 200, SHOWN_CHARACTERS = 100 };

typedef struct {
    GStrv lines; /* NULL if the file is not at hand */
    guint count;
    bool changed; /* since the program was built */
} SourceFile;

typedef struct {
    Sightings *sightings;
    GPtrArray *roots;  /* of char * */
    GHashTable *files; /* from a path, as the program has it, to its SourceFile */
    GHashTable *tried; /* locations */
    int64_t built;
} Lookup;

static void source_file_free(void *file)
{
    g_strfreev(((SourceFile *)file)->lines);
    g_free(file);
}

/* Adds the folders below `folder` that have a package's description. */
static void add_packages(GPtrArray *roots, const char *folder, int depth)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    for (int seen = 0; entries != NULL && seen < MOST_ENTRIES && (name = g_dir_read_name(entries));
         seen++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".cabal") && name[0] != '.') {
            g_ptr_array_add(roots, g_strdup(folder));
        } else if (depth > 0 && name[0] != '.' && !g_str_has_prefix(name, "dist")) {
            add_packages(roots, path, depth - 1);
        }
    }
}

/* A path comes from the memory of a process, so only a plain Haskell file of the right module is
 * ever read. */
static SourceFile read_source(const char *path, const char *module, int64_t built)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    if (!g_regex_match_simple("\\.(l?hs|hsc)$", path, 0, 0) || g_stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE ||
        !g_file_get_contents(path, &text, NULL, NULL)) {
        return (SourceFile){NULL, 0, false};
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (module != NULL && !g_str_equal(module, "Main") && strstr(valid, module) == NULL) {
        return (SourceFile){NULL, 0, false};
    }
    GStrv lines = g_strsplit(valid, "\n", -1);
    return (SourceFile){lines, g_strv_length(lines), status.st_mtime > built};
}

static const SourceFile *file_of(Lookup *lookup, const Holder *row)
{
    g_autofree char *name = g_strndup(row->location, ghc_file_length(row->location));
    SourceFile *file = g_hash_table_lookup(lookup->files, name);
    if (file != NULL) {
        return file;
    }
    file = g_new0(SourceFile, 1);
    const char *module = holder_code_module(row);
    for (guint i = 0; file->lines == NULL && i < lookup->roots->len; i++) {
        g_autofree char *root = g_canonicalize_filename(lookup->roots->pdata[i], NULL);
        g_autofree char *path = g_canonicalize_filename(name, root);
        *file = read_source(path, module, lookup->built);
    }
    if (file->lines != NULL && module != NULL) {
        g_hash_table_add(lookup->sightings->modules,
                         g_string_chunk_insert(lookup->sightings->text, module));
    }
    g_hash_table_insert(lookup->files, g_steal_pointer(&name), file);
    return file;
}

/* The name that the top-level definition with this line begins with. NULL for an instance, an
 * operator, or anything else that is no plain binding. */
static char *declaration_at(const SourceFile *file, guint line)
{
    while (line > 0 && !g_regex_match_simple("^[^\\s#{-]", file->lines[line], 0, 0)) {
        line--;
    }
    g_autoptr(GRegex) binding = g_regex_new(
        "^(?!(?:instance|class|data|newtype|type|import|module|deriving|foreign|pattern)\\s)"
        "[\\p{Ll}_][\\w']*+(?!\\s*(?:`|(?![=|]\\s|::|[!~@]\\S)[-!#$%&*+./<=>?\\\\^|~:]+\\s))",
        0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(binding, file->lines[line], 0, &match) ? g_match_info_fetch(match, 0)
                                                                : NULL;
}

static void look_up(Lookup *lookup, const Holder *row)
{
    const SourceFile *file = file_of(lookup, row);
    const char *span = row->location + ghc_file_length(row->location);
    const uint64_t line = g_ascii_strtoull(span + strspn(span, ":("), NULL, 10);
    if (line == 0 || line > file->count) {
        return;
    }
    g_autofree char *declaration = declaration_at(file, (guint)line - 1);
    const char *label = text_or(row->made_in, row->label);
    if (file->changed && (declaration == NULL || !g_str_has_prefix(label, declaration))) {
        return;
    }
    GStringChunk *pool = lookup->sightings->text;
    g_autofree char *text = g_strstrip(g_strdup(file->lines[line - 1]));
    const SourceLine source = {text_keep(pool, declaration),
                               text_take(pool, text_abridge(text, SHOWN_CHARACTERS))};
    g_hash_table_insert(lookup->sightings->sources, g_string_chunk_insert(pool, row->location),
                        g_memdup2(&source, sizeof source));
}

void sources_look_up(Sightings *sightings, const char *const *folders, const char *beside,
                     int64_t built)
{
    g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func(g_free);
    for (; *folders != NULL; folders++) {
        g_ptr_array_add(roots, g_strdup(*folders));
        add_packages(roots, *folders, PACKAGE_DEPTH);
    }
    g_ptr_array_add(roots, g_strdup(beside));
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_file_free);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Lookup lookup = {sightings, roots, files, tried, built};
    for (guint i = 0; i < sightings->all->len; i++) {
        const Holders *holders = sighting_at(sightings, i)->holders;
        for (guint at = 0; at < holders->rows->len; at++) {
            const Holder *row = holder_at(holders, at);
            if (row->location != NULL && g_hash_table_add(tried, g_strdup(row->location))) {
                look_up(&lookup, row);
            }
        }
    }
}
