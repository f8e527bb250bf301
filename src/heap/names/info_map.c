#include "heap/names/info_map.h"

#include "heap/copy/blocks.h"
#include "heap/layout/info_table.h"

#include <string.h>

/* All are addresses. */
typedef struct {
    uint64_t info, table, label, module, file, span;
} MapEntry;

/* Word offsets in a module's record: RECORD_* from GHC 9.8 on, and INLINE_* for GHC 9.6, where the
 * entries follow the record. */
enum {
    RECORD_COMPRESSED = 1,
    RECORD_COUNT,
    RECORD_TABLES,
    RECORD_ENTRIES,
    RECORD_ENTRY_BYTES,
    RECORD_STRINGS,
    RECORD_STRING_BYTES,
    RECORD_MODULE,
    RECORD_WORDS
};
enum { INLINE_STRINGS = 1, INLINE_COUNT, INLINE_ENTRIES };
enum { MOST_ENTRIES = 1 << 22 };

/* An entry is a row of 32-bit offsets into its module's strings. */
typedef struct {
    uint64_t bytes;
    unsigned table, label, module, file, span; /* indices; `module` is 0 if ModuleMap has it */
} EntryLayout;
static const EntryLayout GHC_9_6 = {40, 2, 5, 6, 7, 8};
static const EntryLayout GHC_9_8 = {32, 0, 3, 4, 5, 6};
static const EntryLayout GHC_9_10 = {24, 0, 3, 0, 4, 5};

typedef struct {
    const EntryLayout *layout;
    uint64_t count, entries, strings, module;
    uint64_t tables, table_step; /* where the info pointers are */
} ModuleMap;

/* True if entry `number` points to a valid info table, and its table name contains _info. */
static bool has_entry(const Segments *segments, const ModuleMap *module, uint64_t number)
{
    const EntryLayout *layout = module->layout;
    const uint64_t field =
        module->entries + number * layout->bytes + layout->table * sizeof(uint32_t);
    const Bytes name =
        segments_name(segments, module->strings + (uint32_t)segments_word(segments, field));
    return info_type(segments,
                     segments_word(segments, module->tables + number * module->table_step)) !=
               CLOSURE_INVALID &&
           bytes_contain(name, "_info");
}

static bool is_module(const Segments *segments, const ModuleMap *module)
{
    return segments_bytes(segments, module->entries, module->count * module->layout->bytes) !=
               NULL &&
           has_entry(segments, module, 0) && has_entry(segments, module, module->count - 1);
}

static bool module_at(const Segments *segments, uint64_t address, const uint64_t *words,
                      ModuleMap *module)
{
    const uint64_t count = words[RECORD_COUNT];
    if (count == 0 || count > MOST_ENTRIES) {
        return false;
    }
    if (words[RECORD_COMPRESSED] != 0) {
        const uint64_t entries = address + (uint64_t)INLINE_ENTRIES * WORD_BYTES;
        *module =
            (ModuleMap){&GHC_9_6, count, entries, words[INLINE_STRINGS], 0, entries, GHC_9_6.bytes};
        return is_module(segments, module);
    }
    const EntryLayout *layout =
        words[RECORD_ENTRY_BYTES] == count * GHC_9_8.bytes ? &GHC_9_8 : &GHC_9_10;
    *module = (ModuleMap){layout,
                          count,
                          words[RECORD_ENTRIES],
                          words[RECORD_STRINGS],
                          words[RECORD_MODULE] >> 32,
                          words[RECORD_TABLES],
                          WORD_BYTES};
    return words[RECORD_ENTRY_BYTES] == count * layout->bytes && is_module(segments, module);
}

static void add_entries(GArray *map, const Segments *segments, const ModuleMap *module)
{
    const EntryLayout *layout = module->layout;
    const uint8_t *bytes = segments_bytes(segments, module->entries, module->count * layout->bytes);
    for (uint64_t i = 0; i < module->count && map->len < MOST_ENTRIES; i++) {
        uint32_t offsets[10];
        memcpy(offsets, bytes + i * layout->bytes, layout->bytes);
        const MapEntry entry = {
            segments_word(segments, module->tables + i * module->table_step),
            module->strings + offsets[layout->table],
            module->strings + offsets[layout->label],
            module->strings + (layout->module != 0 ? offsets[layout->module] : module->module),
            module->strings + offsets[layout->file],
            module->strings + offsets[layout->span]};
        g_array_append_val(map, entry);
    }
}

static int compare_entries(const void *left, const void *right)
{
    return ORDER(((const MapEntry *)left)->info, ((const MapEntry *)right)->info);
}

GArray *info_map_read(const Segments *segments)
{
    GArray *map = g_array_new(FALSE, FALSE, sizeof(MapEntry));
    const GArray *all = segments_all(segments);
    for (guint i = 0; i < all->len; i++) {
        const Segment *segment = &g_array_index(all, Segment, i);
        uint64_t words[RECORD_WORDS];
        ModuleMap module;
        for (size_t at = 0; segment->region.writable && at + sizeof words <= segment->bytes.size;
             at += WORD_BYTES) {
            memcpy(words, segment->bytes.data + at, sizeof words);
            if (module_at(segments, segment->region.start + at, words, &module)) {
                add_entries(map, segments, &module);
            }
        }
    }
    g_array_sort(map, compare_entries);
    return map;
}

static CodeName name_of_entry(const Segments *segments, GStringChunk *pool, const MapEntry *entry)
{
    const char *label = text_keep_bytes(pool, segments_name(segments, entry->label));
    const char *module = text_keep_bytes(pool, segments_name(segments, entry->module));
    const char *file = text_keep_bytes(pool, segments_name(segments, entry->file));
    const char *span = text_keep_bytes(pool, segments_name(segments, entry->span));
    return (CodeName){text_or(label, NULL), text_or(module, NULL),
                      text_present(file) && text_present(span)
                          ? text_keep_printf(pool, "%s:%s", file, span)
                          : NULL,
                      .source = NAMING_INFO_TABLES};
}

/* Code that is not at the top level has a table such as "sat_s3wL_info" or "block_c3Uh_info". */
static bool is_local(const Segments *segments, const MapEntry *entry)
{
    const Bytes table = segments_name(segments, entry->table);
    g_autofree char *name = g_strndup((const char *)table.data, table.size);
    return name != NULL &&
           g_regex_match_simple("_[sc][0-9A-Za-z]{2,5}_info$", name, G_REGEX_RAW, 0);
}

/* The handler of a program's own exception is labelled with the test that GHC inlines into it. */
static bool has_own_name(const Segments *segments, const MapEntry *entry)
{
    const Bytes label = segments_name(segments, entry->label);
    return label.size > 0 && !bytes_start_with(label, "fromException");
}

/* GHC lays out a top-level function after the closures that are inside it, and each of those before
 * its frames. So a frame without a name takes its function's, and such a closure its top level's.
 */
static const MapEntry *named_entry(const GArray *map, const Segments *segments,
                                   const MapEntry *entry)
{
    const MapEntry *first = &g_array_index(map, MapEntry, 0), *last = first + map->len - 1;
    while (entry > first && entry[-1].module == entry->module &&
           is_frame(info_type(segments, entry->info)) && !has_own_name(segments, entry)) {
        entry--;
    }
    if (has_own_name(segments, entry) || is_constructor(info_type(segments, entry->info))) {
        return entry;
    }
    while (entry < last && entry[1].module == entry->module && is_local(segments, entry)) {
        entry++;
    }
    return entry;
}

CodeName info_map_find(const GArray *map, const Segments *segments, GStringChunk *pool,
                       uint64_t info)
{
    const MapEntry *entry = map->len > 0 ? bsearch(&(MapEntry){.info = info}, map->data, map->len,
                                                   sizeof *entry, compare_entries)
                                         : NULL;
    return entry != NULL ? name_of_entry(segments, pool, named_entry(map, segments, entry))
                         : (CodeName){0};
}
