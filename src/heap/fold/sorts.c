#include "heap/fold/sorts.h"

#include "profile/names/own_code.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Sorts *sorts;
    const Shapes *shapes;
    Names *names;
} Sorter;

/* Returns the one stored Sort with the same stem as `sort`, adding it if new. The stem has `offset`
 * only for code without an exact name, and never the line number, so that it survives edits. */
static const Sort *intern(Sorts *sorts, Sort sort, uint64_t offset)
{
    const CodeName *name = &sort.name;
    g_autofree char *stem =
        g_strdup_printf("%s %s %s %s %" PRIx64, text_or(sort.one, ""), text_or(sort.state, ""),
                        sort.container != NULL ? "" : text_or(name->module, ""),
                        sort.container != NULL ? sort.container->name : text_or(name->binder, ""),
                        name->binder == NULL || name->near ? offset : 0);
    const Sort *known = g_hash_table_lookup(sorts->by_stem, stem);
    if (known != NULL) {
        return known;
    }
    char *key = g_string_chunk_insert(sorts->pool, stem);
    sort.stem = key;
    Sort *copy = g_memdup2(&sort, sizeof sort);
    g_hash_table_insert(sorts->by_stem, key, copy);
    return copy;
}

static const Sort *sort_of_code(Sorter *sorter, Sort sort, const Shape *shape)
{
    sort.name = shape->key.kind == SHAPE_CONSTANT
                    ? names_of_constant(sorter->names, shape->key.detail, shape->key.info)
                    : names_of_code(sorter->names, shape->key.info, shape->key.detail);
    sorter->sorts->naming = MAX(sorter->sorts->naming, sort.name.source);
    return intern(sorter->sorts, sort, names_offset(sorter->names, shape->key.info));
}

/* Splits "containers-0.7:Data.Map.Internal.Bin". The constructor may be an operator with dots. */
static CodeName name_of_constructor(const Sorter *sorter, const Shape *shape)
{
    GStringChunk *pool = sorter->sorts->pool;
    const char *full = text_keep_bytes(
        pool, info_constructor(sorter->shapes->segments, shape->key.info, sorter->shapes->header));
    const char *colon = strchr(full, ':');
    const char *module = colon != NULL ? colon + 1 : full;
    const char *binder = module;
    for (const char *dot; g_unichar_isupper(g_utf8_get_char(binder)) &&
                          (dot = strchr(binder, '.')) != NULL && dot[1] != '\0';) {
        binder = dot + 1;
    }
    const size_t length = binder > module ? (size_t)(binder - module - 1) : 0;
    return (CodeName){text_or(binder, "?"),
                      text_keep_bytes(pool, (Bytes){(const uint8_t *)module, length}),
                      .source = NAMING_CONSTRUCTORS};
}

static Reading read_constructor(Sorter *sorter, const Shape *shape)
{
    const CodeName name = name_of_constructor(sorter, shape);
    const Sort *variable = runtime_sort_in_box(name.module, name.binder);
    if (variable != NULL) {
        return (Reading){intern(sorter->sorts, *variable, 0), .counts = false};
    }
    const ContainerPart *part = container_part(name.module, name.binder);
    const Sort sort = {HOLDER_CONSTRUCTOR, .name = name,
                       .container = part != NULL ? part->container : NULL,
                       .generic = part != NULL || g_str_has_prefix(name.module, "GHC.") ||
                                  g_str_has_prefix(name.module, "Data.Either")};
    const CodeName maker = names_of_maker(sorter->names, shape->key.info, shape->key.detail);
    sorter->sorts->naming = MAX(sorter->sorts->naming, maker.source);
    return (Reading){intern(sorter->sorts, sort, 0), part, maker, true};
}

/* Names a thread after its cost centre, or its topmost named frame in the program's own modules, or
 * else its topmost named frame of any module. */
static const Sort *sort_of_thread(Sorter *sorter, const Shape *shape)
{
    Sort sort = runtime_sort(shape);
    const CodeName centre = names_of_maker(sorter->names, 0, shape->centres);
    if (centre.binder != NULL) {
        sort.name = centre;
        return intern(sorter->sorts, sort, 0);
    }
    for (const uint64_t *frame = shape->frames; frame != NULL && *frame != 0; frame++) {
        const CodeName name = names_of_code(sorter->names, *frame, 0);
        const bool own =
            name.module != NULL && own_module(name.module, text_or(name.location, ""), "");
        if (name.binder != NULL && (own || sort.name.binder == NULL)) {
            sort.name = name;
        }
        if (name.binder != NULL && own) {
            break;
        }
    }
    return intern(sorter->sorts, sort, 0);
}

static Reading read_shape(Sorter *sorter, const Shape *shape)
{
    const ClosureType type = shape->table.type;
    if (shape->key.kind == SHAPE_THREAD) {
        return (Reading){sort_of_thread(sorter, shape), .counts = true};
    }
    if (shape->key.kind == SHAPE_OBJECT && is_constructor(type)) {
        return read_constructor(sorter, shape);
    }
    const Sort sort = runtime_sort(shape);
    if (!sort.generic) {
        return (Reading){sort_of_code(sorter, sort, shape), .counts = true};
    }
    const bool is_data = sort.kind == HOLDER_BYTES || sort.kind == HOLDER_ARRAY;
    return (Reading){intern(sorter->sorts, sort, 0), NULL,
                     is_data ? names_of_maker(sorter->names, 0, shape->key.detail) : (CodeName){0},
                     true};
}

Sorts *sorts_new(const Shapes *shapes, Names *names)
{
    Sorts *sorts = g_new0(Sorts, 1);
    sorts->of_shape = g_new0(Reading, shapes->all->len);
    sorts->by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    sorts->pool = g_string_chunk_new(4096);
    sorts->shared = intern(sorts, (Sort){HOLDER_SHARED, .one = "shared", .generic = true}, 0);
    Sorter sorter = {sorts, shapes, names};
    for (uint32_t i = 0; i < shapes->all->len; i++) {
        sorts->of_shape[i] = read_shape(&sorter, shapes_at(shapes, i));
    }
    return sorts;
}

void sorts_free(Sorts *sorts)
{
    g_free(sorts->of_shape);
    g_hash_table_unref(sorts->by_stem);
    g_string_chunk_free(sorts->pool);
    g_free(sorts);
}
