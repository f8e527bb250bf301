#include "run/diagnosis/sources.h"

#include "analysis/diagnosis/source_text.h"
#include "profile/names/ghc_names.h"

#include <glib/gstdio.h>
#include <string.h>

enum { LARGEST_SOURCE = 4 << 20, PACKAGE_DEPTH = 2, MOST_ENTRIES = 200, SHOWN_CHARACTERS = 100 };

typedef struct {
    SourceText *text; /* NULL if the file is not at hand */
    bool changed;     /* since the program was built */
} SourceFile;

typedef struct {
    Sightings *sightings;
    GPtrArray *roots;  /* of char * */
    GHashTable *files; /* from a path, as the program has it, to its SourceFile */
    GHashTable *tried; /* from a location and its constructor to the corrected location */
    int64_t built;
} Lookup;

static void source_file_free(void *file)
{
    g_clear_pointer(&((SourceFile *)file)->text, source_text_free);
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

/* A path comes from the memory of a process, so only a plain Haskell file is ever read. */
static SourceFile read_source(const char *path, int64_t built)
{
    GStatBuf status;
    g_autofree char *text = NULL;
    if (!g_regex_match_simple("\\.(l?hs|hsc)$", path, 0, 0) || g_stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode) || status.st_size > LARGEST_SOURCE ||
        !g_file_get_contents(path, &text, NULL, NULL)) {
        return (SourceFile){NULL, false};
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return (SourceFile){source_text_new(valid), status.st_mtime > built};
}

static const SourceFile *file_of(Lookup *lookup, const Holder *row)
{
    g_autofree char *name = g_strndup(row->location, ghc_file_length(row->location));
    SourceFile *file = g_hash_table_lookup(lookup->files, name);
    if (file != NULL) {
        return file;
    }
    file = g_new0(SourceFile, 1);
    for (guint i = 0; file->text == NULL && i < lookup->roots->len; i++) {
        g_autofree char *root = g_canonicalize_filename(lookup->roots->pdata[i], NULL);
        g_autofree char *path = g_canonicalize_filename(name, root);
        *file = read_source(path, lookup->built);
    }
    if (file->text != NULL) {
        g_hash_table_add(
            lookup->sightings->modules,
            g_string_chunk_insert(lookup->sightings->text, source_text_module(file->text)));
    }
    g_hash_table_insert(lookup->files, g_steal_pointer(&name), file);
    return file;
}

static void add_line(Sightings *sightings, const SourceText *file, guint line, const char *location)
{
    if (sightings_source(sightings, location) != NULL) {
        return;
    }
    GStringChunk *pool = sightings->text;
    const char *definition = text_take(pool, source_text_definition(file, line));
    const SourceLine source = {
        text_keep(pool, source_text_binding(file, line)),
        text_take(pool, text_abridge(source_text_line(file, line), SHOWN_CHARACTERS)), definition,
        definition_plainness(definition)};
    g_hash_table_insert(sightings->sources, g_string_chunk_insert(pool, location),
                        g_memdup2(&source, sizeof source));
}

/* The constructor that was applied at the row's location, if that is what the location means. */
static const char *constructor_of(const Holder *row)
{
    if (row->made_in == NULL || row->kind != HOLDER_CONSTRUCTOR) {
        return NULL;
    }
    return row->made_elements ? row->element : row->label;
}

static bool is_crowd_of_threads(const Holder *row)
{
    return row->kind == HOLDER_THREAD && row->count > 1;
}

/* If a container's elements have several makers, GHC's line is kept, as the place that stores them.
 * Data that GHC places in the declaration of a field was made beside a use of that field. */
static guint true_line(const SourceText *file, const Holder *row, guint line)
{
    if (is_crowd_of_threads(row)) {
        return source_text_forker(file, line);
    }
    if (constructor_of(row) == NULL) {
        return line;
    }
    const guint maker = source_text_maker(file, constructor_of(row), line);
    const guint site = maker == 0 && row->made_elements ? line : maker;
    return source_text_declares(file, site) ? source_text_setter(file, row->made_in) : site;
}

/* Notes the row's line, and returns its location as corrected by the file; NULL if it is false. */
static const char *look_up(Lookup *lookup, const Holder *row)
{
    const SourceFile *file = file_of(lookup, row);
    const int name_length = (int)ghc_file_length(row->location);
    const char *span = row->location + name_length;
    const guint line = (guint)g_ascii_strtoull(span + strspn(span, ":("), NULL, 10);
    if (file->text == NULL || source_text_line(file->text, line) == NULL) {
        return row->location;
    }
    const char *binding = source_text_binding(file->text, line);
    if (file->changed &&
        (binding == NULL ||
         !g_str_has_prefix(row->made_in != NULL ? row->made_in : row->label, binding))) {
        return row->location;
    }
    const guint maker = true_line(file->text, row, line);
    if (maker == 0 || source_text_declares(file->text, maker)) {
        return NULL;
    }
    const char *location = maker == line ? row->location
                                         : text_keep_printf(lookup->sightings->text, "%.*s:%u:1",
                                                            name_length, row->location, maker);
    add_line(lookup->sightings, file->text, maker, location);
    return location;
}

static void correct_row(Lookup *lookup, Holder *row)
{
    g_autofree char *site = g_strconcat(row->location, is_crowd_of_threads(row) ? " forked " : " ",
                                        constructor_of(row), NULL);
    void *location = NULL;
    if (!g_hash_table_lookup_extended(lookup->tried, site, NULL, &location)) {
        const char *found = look_up(lookup, row);
        location = found != NULL ? g_string_chunk_insert(lookup->sightings->text, found) : NULL;
        g_hash_table_insert(lookup->tried, g_steal_pointer(&site), location);
    }
    if (g_strcmp0(location, row->location) != 0) {
        row->made_in = row->made_in != NULL && location != NULL
                           ? sightings_source(lookup->sightings, location)->declaration
                           : NULL;
        row->near = row->kind != HOLDER_CONSTRUCTOR;
        row->location = location;
    }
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
            Holder *row = &g_array_index(holders->rows, Holder, at);
            if (row->location != NULL) {
                correct_row(&lookup, row);
            }
        }
    }
}
