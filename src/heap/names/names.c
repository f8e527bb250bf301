#include "heap/names/names.h"

#include "heap/copy/blocks.h"
#include "heap/names/info_map.h"
#include "heap/names/object_file.h"

#include <string.h>

/* Word offsets of fields in a cost-centre stack, and in a cost centre. */
enum { STACK_TOP = 1, STACK_REST };
enum { CENTRE_LABEL = 1, CENTRE_MODULE, CENTRE_LOCATION };

struct Names {
    const ProcessView *view;
    const Segments *segments;
    GArray *info_map;  /* NULL until it is needed */
    GHashTable *files; /* from the contents of each to its ObjectFile */
    GHashTable *known; /* from an info pointer to its CodeName */
    GStringChunk *pool;
};

Names *names_new(const ProcessView *view, const Segments *segments)
{
    const Names names = {view,
                         segments,
                         NULL,
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)object_file_close),
                         g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         g_string_chunk_new(4096)};
    return g_memdup2(&names, sizeof names);
}

void names_free(Names *names)
{
    g_clear_pointer(&names->info_map, g_array_unref);
    g_hash_table_unref(names->files);
    g_hash_table_unref(names->known);
    g_string_chunk_free(names->pool);
    g_free(names);
}

uint64_t names_offset(const Names *names, uint64_t address)
{
    const Segment *segment = segments_find(names->segments, address);
    return segment != NULL ? address - segment->region.start + segment->region.offset : 0;
}

static const ObjectFile *file_at(Names *names, uint64_t address)
{
    const Segment *segment = segments_find(names->segments, address);
    if (segment == NULL || segment->region.file.size == 0) {
        return NULL;
    }
    void *key = GSIZE_TO_POINTER(GPOINTER_TO_SIZE(segment->region.file.data));
    if (!g_hash_table_contains(names->files, key)) {
        g_hash_table_insert(names->files, key, object_file_open(segment->region.file));
    }
    return g_hash_table_lookup(names->files, key);
}

/* `best`, with what it lacks taken from `other`. A location belongs with its binder. */
static CodeName completed(CodeName best, CodeName other)
{
    if (best.binder == NULL && other.binder != NULL) {
        best.binder = other.binder;
        best.near = other.near;
        best.location = text_or(best.location, other.location);
    }
    best.module = text_or(best.module, other.module);
    best.source = MAX(best.source, other.source);
    return best;
}

static CodeName from_file(Names *names, uint64_t address)
{
    const ObjectFile *file = file_at(names, address);
    if (file == NULL) {
        return (CodeName){0};
    }
    const uint64_t in_file = object_file_address(file, names_offset(names, address));
    return completed(object_file_line(file, names->pool, in_file),
                     object_file_symbol(file, names->pool, in_file));
}

static CodeName from_info_map(Names *names, uint64_t info)
{
    if (names->info_map == NULL) {
        names->info_map = info_map_read(names->segments);
    }
    return info_map_find(names->info_map, names->segments, names->pool, info);
}

static const char *centre_text(const Names *names, uint64_t centre, uint64_t field)
{
    const uint64_t text = segments_word(names->segments, centre + field * WORD_BYTES);
    return text_keep_bytes(names->pool, segments_name(names->segments, text));
}

/* The name of the top cost centre of `stack`. Empty if its location is in angle brackets, as for
 * the runtime's own cost centres and a module's shared CAF one. */
static CodeName from_stack(const Names *names, uint64_t stack)
{
    if (stack == 0) {
        return (CodeName){0};
    }
    const uint64_t centre = view_word(names->view, stack + (uint64_t)STACK_TOP * WORD_BYTES);
    const char *label = centre_text(names, centre, CENTRE_LABEL);
    const char *location = centre_text(names, centre, CENTRE_LOCATION);
    if (!text_present(label) || !text_present(location) || location[0] == '<') {
        return (CodeName){0};
    }
    return (CodeName){g_str_has_prefix(label, "CAF:") ? label + strlen("CAF:") : label,
                      centre_text(names, centre, CENTRE_MODULE), location,
                      .source = NAMING_COST_CENTRES};
}

CodeName names_of_code(Names *names, uint64_t info, uint64_t stack)
{
    const CodeName *known = g_hash_table_lookup(names->known, GSIZE_TO_POINTER(info));
    if (known == NULL) {
        const CodeName name = completed(from_info_map(names, info), from_file(names, info));
        void *copy = g_memdup2(&name, sizeof name);
        g_hash_table_insert(names->known, GSIZE_TO_POINTER(info), copy);
        known = copy;
    }
    const bool is_mapped = known->source == NAMING_INFO_TABLES && known->location != NULL;
    return is_mapped ? *known : completed(from_stack(names, stack), *known);
}

CodeName names_of_maker(Names *names, uint64_t info, uint64_t stack)
{
    return completed(from_info_map(names, info), from_stack(names, stack));
}

CodeName names_of_constant(Names *names, uint64_t address, uint64_t info)
{
    const CodeName of_code = names_of_code(names, info, 0);
    const CodeName of_closure = from_file(names, address);
    return of_code.binder != NULL && !of_code.near ? of_code
           : of_closure.near                       ? of_code
                                                   : completed(of_closure, of_code);
}
