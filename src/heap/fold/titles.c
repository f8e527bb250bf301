#include "heap/fold/titles.h"

#include "base/units.h"

#include <string.h>

static char *counted(uint64_t count, const char *one, const char *many)
{
    if (count > 1) {
        return g_strdup_printf("%s %s", show_count(count).text, many);
    }
    return g_strdup_printf("%s %s", strchr("aeiou", one[0]) != NULL ? "an" : "a", one);
}

static const char *label_of(const Crowd *crowd)
{
    const Sort *sort = crowd->sort;
    if (sort->kind == HOLDER_CONSTRUCTOR && crowd->commonest != NULL &&
        crowd->commonest->part != NULL) {
        return crowd->commonest->part->constructor;
    }
    return text_or(sort->name.binder, sort->one);
}

static bool is_string(const Crowd *crowd)
{
    return crowd->sort->container == &LIST_CONTAINER && crowd->characters > crowd->elements / 2;
}

/* The child crowd of non-container constructors that has at least 90% of the container's elements;
 * or NULL. */
static const Crowd *elements_of(const Crowd *container)
{
    for (guint i = 0; container->children != NULL && i < container->children->len; i++) {
        const Crowd *child = container->children->pdata[i];
        if (child->is_value && child->sort->kind == HOLDER_CONSTRUCTOR &&
            child->sort->container == NULL &&
            child->entries >= container->elements - container->elements / 10) {
            return child;
        }
    }
    return NULL;
}

/* The names of the boxes around machine values, and of tuples, as a programmer knows them. */
static const char *constructor_title(const char *name)
{
    static const char *const FAMILIAR[][2] = {
        {"I#", "Int"},     {"W#", "Word"},       {"D#", "Double"},     {"F#", "Float"},
        {"C#", "Char"},    {"I64#", "Int64"},    {"W64#", "Word64"},   {"IS", "Integer"},
        {"S#", "Integer"}, {"PS", "ByteString"}, {"BS", "ByteString"}, {"SBS", "ShortByteString"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIAR); i++) {
        if (g_str_equal(name, FAMILIAR[i][0])) {
            return FAMILIAR[i][1];
        }
    }
    return name;
}

static char *container_title(const Crowd *crowd, const Crowd *elements)
{
    const Container *container = crowd->sort->container;
    const char *noun = plural(crowd->elements, "element", "elements");
    const char *one = container->name, *many = container->plural;
    if (is_string(crowd)) {
        one = "String";
        many = "Strings";
        noun = plural(crowd->elements, "character", "characters");
    } else if (elements != NULL) {
        noun = constructor_title(label_of(elements));
    }
    GString *title =
        g_string_new(crowd->entries > 1 ? show_counted(crowd->entries, one, many).text : one);
    if (crowd->elements > 0) {
        g_string_append_printf(title, " of %s %s%s", show_count(crowd->elements).text, noun,
                               crowd->entries > 1 ? " in all" : "");
    }
    return g_string_free(title, FALSE);
}

/* "125 thunks", "a thread asleep". */
static char *plain_title(const Crowd *crowd)
{
    const Sort *sort = crowd->sort;
    g_autofree char *what = counted(crowd->count, text_or(sort->one, "object"), sort->many);
    return g_strjoin(" ", what, sort->state, NULL);
}

/* "125 thunks of observe", "a thread asleep in poll", "a closure near render". */
static char *code_title(const Crowd *crowd)
{
    const Sort *sort = crowd->sort;
    g_autofree char *plain = plain_title(crowd);
    GString *title = g_string_new(plain);
    if (sort->name.binder != NULL && sort->kind == HOLDER_CONSTANT && !sort->name.near) {
        g_string_printf(title, "the constant %s", sort->name.binder);
    } else if (sort->name.binder != NULL) {
        const char *link = sort->kind == HOLDER_THREAD ? "in" : "of";
        g_string_append_printf(title, " %s %s", sort->name.near ? "near" : link, sort->name.binder);
    } else if (sort->name.module != NULL) {
        g_string_append_printf(title, " in %s", sort->name.module);
    }
    return g_string_free(title, FALSE);
}

static char *title_of(const Crowd *crowd, const Crowd *elements)
{
    const Sort *sort = crowd->sort;
    const char *name =
        sort->kind == HOLDER_CONSTRUCTOR ? constructor_title(sort->name.binder) : sort->one;
    if (sort->container != NULL) {
        return container_title(crowd, elements);
    }
    if (sort->kind == HOLDER_SHARED) {
        return g_strdup(crowd->depth == 1 ? "shared by several roots"
                                          : "shared by several of its parts");
    }
    const bool is_proper_name = sort->kind == HOLDER_CONSTRUCTOR || sort->kind == HOLDER_VARIABLE;
    if ((is_proper_name && crowd->count <= 1) ||
        (sort->one != NULL && g_strcmp0(sort->one, sort->many) == 0)) {
        return g_strdup(name);
    }
    if (sort->kind == HOLDER_CONSTRUCTOR) {
        return g_strdup_printf("%s %s", show_count(crowd->count).text, name);
    }
    return code_title(crowd);
}

/* Where the most of the crowd's bytes were allocated. Empty if no one function made a third of
 * them. */
static CodeName maker_of(const Crowd *crowd)
{
    const bool mostly = crowd->commonest != NULL && crowd->maker_bytes >= crowd->own / 3;
    return mostly ? crowd->commonest->maker : (CodeName){0};
}

static char *via_title(const Crowd *via)
{
    if (via == NULL) {
        return NULL;
    }
    return via->sort->name.near && via->sort->many != NULL ? plain_title(via) : title_of(via, NULL);
}

static HolderKind linking_kind(const Crowd *crowd)
{
    if (crowd->lazy_links > crowd->links / 2) {
        return HOLDER_THUNK;
    }
    return crowd->closure_links > crowd->links / 2 ? HOLDER_FUNCTION : HOLDER_ROOT;
}

Holder crowd_describe(const Crowd *crowd, GStringChunk *pool)
{
    const Sort *sort = crowd->sort;
    const Crowd *elements = sort->container != NULL ? elements_of(crowd) : NULL;
    const bool by_elements = elements != NULL && maker_of(elements).binder != NULL;
    const CodeName maker = maker_of(by_elements ? elements : crowd);
    return (Holder){
        .title = text_take(pool, title_of(crowd, elements)),
        .plain = sort->many != NULL ? text_take(pool, plain_title(crowd)) : NULL,
        .label = label_of(crowd),
        .module = text_or(sort->name.module, NULL),
        .location = maker.binder != NULL ? maker.location : sort->name.location,
        .binder = sort->name.binder,
        .made_in = maker.binder,
        .made_in_module = maker.module,
        .holes = sort->holes,
        .updates = sort->updates,
        .container = sort->container != NULL ? sort->container->name : NULL,
        .element = elements != NULL ? label_of(elements) : NULL,
        .via = text_take(pool, via_title(crowd->via)),
        .kind = sort->kind,
        .linked_by = linking_kind(crowd),
        .made_elements = by_elements,
        .depth = crowd->depth,
        .near = sort->name.near && sort->name.binder != NULL,
        .count = crowd->count,
        .links = crowd->links,
        .elements = sort->container != NULL ? crowd->elements : 0,
        .shown = crowd->shown,
        .finalized = crowd->finalized,
        .own = crowd->own,
        .inherited = crowd->inherited,
    };
}
