#include "heap/fold/rows.h"

#include "heap/fold/titles.h"

enum { KEY_DIGITS = 16 };

typedef struct {
    Holders *holders;
    uint64_t smallest;
    GHashTable *keys; /* the paths seen by unique_key, each with its count */
} Lister;

typedef struct {
    const Crowd *crowd;
    const char *key;
} Child;

/* A digest of the path `above`/`stem` and of how often that path has occurred before. */
static const char *unique_key(Lister *lister, const char *above, const char *stem)
{
    g_autofree char *path = g_strconcat(above, "/", stem, NULL);
    const guint before = GPOINTER_TO_UINT(g_hash_table_lookup(lister->keys, path));
    g_autofree char *numbered = g_strdup_printf("%s#%u", path, before);
    g_hash_table_replace(lister->keys, g_steal_pointer(&path), GUINT_TO_POINTER(before + 1));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, numbered, -1);
    digest[KEY_DIGITS] = '\0';
    return text_keep(lister->holders->text, digest);
}

/* True for a thread, frame, closure or shared crowd. Which of these holds an object changes from
 * moment to moment, so the key paths of their children start afresh. */
static bool is_passing(const Crowd *crowd)
{
    const HolderKind kind = crowd->sort->kind;
    return kind == HOLDER_THREAD || kind == HOLDER_FRAME || kind == HOLDER_FUNCTION ||
           kind == HOLDER_SHARED;
}

/* The first non-empty constructor or variable child that is a variable's contents or a container's
 * elements; else NULL. */
static const Crowd *contents_of(const Crowd *crowd)
{
    for (guint i = 0; crowd->children != NULL && i < crowd->children->len; i++) {
        const Crowd *child = crowd->children->pdata[i];
        if ((crowd->sort->kind == HOLDER_VARIABLE || child->is_value) && child->inherited > 0 &&
            (child->sort->kind == HOLDER_CONSTRUCTOR || child->sort->kind == HOLDER_VARIABLE)) {
            return child;
        }
    }
    return NULL;
}

/* The stem that starts a key path: the crowd's own, then those of its nested contents, which tell
 * one variable or container from another. */
static char *first_stem(const Crowd *crowd)
{
    GString *stem = g_string_new(NULL);
    for (; crowd != NULL; crowd = contents_of(crowd)) {
        text_join(stem, ">", crowd->sort->stem);
    }
    return g_string_free(stem, FALSE);
}
static int compare_slots(const void *left, const void *right)
{
    return ORDER(((const Child *)left)->crowd->slot, ((const Child *)right)->crowd->slot);
}

static int compare_sizes(const void *left, const void *right)
{
    return ORDER(((const Child *)right)->crowd->inherited, ((const Child *)left)->crowd->inherited);
}

/* Returns an array of Child, largest first. Keys go to all children, small ones too, in slot order
 * (by size below a shared crowd), so that a field's key does not change when a sibling grows. */
static GArray *list_children(Lister *lister, const Crowd *crowd, const char *key)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(Child));
    for (guint i = 0; crowd->children != NULL && i < crowd->children->len; i++) {
        g_array_append_vals(children, &(Child){crowd->children->pdata[i], NULL}, 1);
    }
    g_array_sort(children, compare_sizes);
    if (crowd->sort->kind != HOLDER_SHARED) {
        g_array_sort(children, compare_slots);
    }
    for (guint i = 0; i < children->len; i++) {
        Child *child = &g_array_index(children, Child, i);
        g_autofree char *stem = is_passing(crowd) ? first_stem(child->crowd) : NULL;
        child->key = stem != NULL ? unique_key(lister, "", stem)
                                  : unique_key(lister, key, child->crowd->sort->stem);
    }
    g_array_sort(children, compare_sizes);
    return children;
}

static void add_rest(Lister *lister, const Crowd *crowd, const char *key, uint64_t bytes)
{
    holders_add(lister->holders,
                (Holder){unique_key(lister, key, "rest"), "smaller parts", .label = "smaller parts",
                         .kind = HOLDER_OTHER, .depth = crowd->depth + 1, .own = bytes,
                         .inherited = bytes});
}

static void list_row(Lister *lister, const Crowd *crowd, const char *key)
{
    Holder row = crowd_describe(crowd, lister->holders->text);
    row.key = key;
    holders_add(lister->holders, row);
    g_autoptr(GArray) children = list_children(lister, crowd, key);
    uint64_t rest = 0;
    for (guint i = 0; i < children->len; i++) {
        const Child *child = &g_array_index(children, Child, i);
        if (child->crowd->inherited >= lister->smallest) {
            list_row(lister, child->crowd, child->key);
        } else {
            rest += child->crowd->inherited;
        }
    }
    if (rest > 0) {
        add_rest(lister, crowd, key, rest);
    }
}

void rows_list(const Crowd *root, Holders *holders)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_row(&(Lister){holders, holders_smallest_row(root->inherited), keys}, root, "root");
}
