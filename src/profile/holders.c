#include "profile/holders.h"

#include <string.h>

Holders *holders_new(void)
{
    Holders *holders = g_new0(Holders, 1);
    holders->rows = g_array_new(FALSE, FALSE, sizeof(Holder));
    holders->text = g_string_chunk_new(4096);
    return holders;
}

Holders *holders_copy(const Holders *holders)
{
    Holders *copy = holders_new();
    const Holders empty = *copy;
    *copy = *holders;
    copy->rows = empty.rows;
    copy->text = empty.text;
    for (guint i = 0; i < holders->rows->len; i++) {
        holders_add(copy, *holder_at(holders, i));
    }
    return copy;
}

void holders_free(Holders *holders)
{
    if (holders != NULL) {
        g_array_unref(holders->rows);
        g_string_chunk_free(holders->text);
        g_free(holders);
    }
}

void holders_add(Holders *holders, Holder row)
{
    const char **const strings[] = {&row.key,      &row.title,   &row.label,          &row.module,
                                    &row.location, &row.made_in, &row.container,      &row.element,
                                    &row.via,      &row.binder,  &row.made_in_module, &row.plain};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++) {
        *strings[i] = text_keep(holders->text, *strings[i]);
    }
    g_array_append_val(holders->rows, row);
}

size_t holders_after(const Holders *holders, size_t row)
{
    size_t next = row + 1;
    while (next < holders->rows->len &&
           holder_at(holders, next)->depth > holder_at(holders, row)->depth) {
        next++;
    }
    return next;
}

char *holder_place(const char *location)
{
    g_autofree char *base = g_path_get_basename(location);
    const size_t file = strcspn(base, ":");
    const char *line = base + file + strspn(base + file, ":(");
    return g_strdup_printf("%.*s:%.*s", (int)file, base, (int)strspn(line, "0123456789"), line);
}

const char *holder_kind_name(HolderKind kind)
{
    static const char *const NAMES[HOLDER_KIND_COUNT] = {
        [HOLDER_ROOT] = "root",
        [HOLDER_THREAD] = "thread",
        [HOLDER_FRAME] = "frame",
        [HOLDER_CONSTANT] = "constant",
        [HOLDER_STABLE_POINTERS] = "stable-pointers",
        [HOLDER_WEAK_POINTERS] = "weak-pointers",
        [HOLDER_CONSTRUCTOR] = "constructor",
        [HOLDER_THUNK] = "thunk",
        [HOLDER_FUNCTION] = "function",
        [HOLDER_VARIABLE] = "variable",
        [HOLDER_ARRAY] = "array",
        [HOLDER_BYTES] = "bytes",
        [HOLDER_COMPACT] = "compact",
        [HOLDER_SHARED] = "shared",
        [HOLDER_OTHER] = "other",
    };
    return NAMES[kind];
}

const char *naming_name(Naming naming)
{
    static const char *const NAMES[NAMING_COUNT] = {
        [NAMING_CONSTRUCTORS] = "constructors",
        [NAMING_SYMBOLS] = "symbols",
        [NAMING_LINES] = "lines",
        [NAMING_COST_CENTRES] = "cost-centres",
        [NAMING_INFO_TABLES] = "info-tables",
    };
    return NAMES[naming];
}
