#include "heap/layout/shapes.h"

#include <string.h>

/* No compiler makes an object of fixed size as large as this. */
enum { MOST_FIXED_WORDS = 1 << 20 };

static guint hash_key(const void *pointer)
{
    const ShapeKey *key = pointer;
    return (guint)(((key->info + key->kind) * 31 + key->detail) * UINT64_C(0x9e3779b97f4a7c15) >>
                   32);
}

static gboolean keys_equal(const void *left_key, const void *right_key)
{
    const ShapeKey *left = left_key;
    const ShapeKey *right = right_key;
    return left->kind == right->kind && left->info == right->info && left->detail == right->detail;
}

static void free_shape(void *shape)
{
    g_free(((Shape *)shape)->frames);
    g_free(shape);
}

Shapes *shapes_new(const Segments *segments, unsigned header)
{
    Shapes *shapes = g_new(Shapes, 1);
    shapes->segments = segments;
    shapes->header = header;
    shapes->all = g_ptr_array_new_with_free_func(free_shape);
    shapes->by_key = g_hash_table_new(hash_key, keys_equal);
    Shape *root = shapes_find(shapes, (ShapeKey){.kind = SHAPE_ROOT});
    for (size_t i = 0; i < RECENT_SHAPES; i++) {
        shapes->recent[i] = root;
    }
    return shapes;
}

void shapes_free(Shapes *shapes)
{
    g_hash_table_unref(shapes->by_key);
    g_ptr_array_unref(shapes->all);
    g_free(shapes);
}

static Role role_of(Bytes constructor)
{
    static const struct {
        const char *package, *name;
        Role role;
    } ROLES[] = {{"", ":GHC.Types.:", ROLE_LIST},
                 {"", ":GHC.Types.C#", ROLE_CHAR},
                 {"", ":Data.ByteString.Internal.PS", ROLE_SLICE},
                 {"", ":Data.ByteString.Internal.BS", ROLE_SLICE},
                 {"", ":Data.ByteString.Internal.Type.BS", ROLE_SLICE},
                 {"text-1.", ":Data.Text.Internal.Text", ROLE_WIDE_SLICE},
                 {"", ":Data.Text.Internal.Text", ROLE_SLICE}};
    g_autofree char *name = g_strndup((const char *)constructor.data, constructor.size);
    for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++) {
        if (g_str_has_prefix(name, ROLES[i].package) && g_str_has_suffix(name, ROLES[i].name)) {
            return ROLES[i].role;
        }
    }
    return ROLE_NONE;
}

/* Whether the info table alone gives the size and the pointers of a heap object. */
static bool has_fixed_size(ClosureType type)
{
    switch (type) {
    case CLOSURE_FUN_STATIC:
    case CLOSURE_THUNK_STATIC:
        return false;
    case CLOSURE_BLOCKING_QUEUE:
    case CLOSURE_MVAR_CLEAN:
    case CLOSURE_MVAR_DIRTY:
    case CLOSURE_TVAR:
    case CLOSURE_MUT_VAR_CLEAN:
    case CLOSURE_MUT_VAR_DIRTY:
    case CLOSURE_WEAK: /* whose table counts only the pointer that is strong */
    case CLOSURE_PRIM:
    case CLOSURE_MUT_PRIM:
        return true;
    default:
        return is_constructor(type) || is_function(type) || is_thunk(type);
    }
}

static bool read_layout(const Shapes *shapes, Shape *shape)
{
    shape->table = info_table_read(shapes->segments, shape->key.info, shapes->header);
    const InfoTable *table = &shape->table;
    if (has_fixed_size(table->type)) {
        if (table->pointers > MOST_FIXED_WORDS || table->others > MOST_FIXED_WORDS) {
            return false;
        }
        /* A thunk has a word for its result. */
        shape->first_pointer = shapes->header + is_thunk(table->type);
        shape->words = shape->first_pointer + table->pointers + table->others;
    }
    if (is_constructor(table->type)) {
        shape->role = role_of(info_constructor(shapes->segments, shape->key.info, shapes->header));
    }
    return table->type != CLOSURE_INVALID;
}

Shape *shapes_find(Shapes *shapes, ShapeKey key)
{
    Shape *known = g_hash_table_lookup(shapes->by_key, &key);
    if (known != NULL) {
        return known;
    }
    Shape shape = {key, .id = shapes->all->len};
    if (key.kind == SHAPE_OBJECT && !read_layout(shapes, &shape)) {
        return NULL;
    }
    Shape *added = g_memdup2(&shape, sizeof shape);
    g_ptr_array_add(shapes->all, added);
    g_hash_table_insert(shapes->by_key, &added->key, added);
    return added;
}
