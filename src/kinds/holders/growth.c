#include "kinds/holders/growth.h"

GHashTable *holders_by_key(const Holders *holders)
{
    GHashTable *rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < holders->rows->len; i++) {
        Holder *row = &g_array_index(holders->rows, Holder, i);
        g_hash_table_insert(rows, g_string_chunk_insert_const(holders->text, row->key), row);
    }
    return rows;
}

/* Reduces row `number` and its descendants to their gains since `before`. Returns their total. */
static uint64_t keep_gains(Holders *gains, size_t number, GHashTable *before, uint64_t unseen)
{
    Holder *row = &g_array_index(gains->rows, Holder, number);
    const Holder *earlier = g_hash_table_lookup(before, row->key);
    if (earlier != NULL) {
        row->own -= MIN(earlier->own, row->own);
    } else if (row->inherited < unseen) {
        row->own = 0;
    }
    row->inherited = row->own;
    for (size_t i = number + 1, end = holders_after(gains, number); i < end;
         i = holders_after(gains, i)) {
        row->inherited += keep_gains(gains, i, before, unseen);
    }
    return row->inherited;
}

static int compare_sizes(const void *left, const void *right)
{
    return ORDER((*(const Holder *const *)right)->inherited,
                 (*(const Holder *const *)left)->inherited);
}

static void add_in_order(Holders *grown, const Holders *gains, const Holder *row)
{
    const size_t number = (size_t)(row - holder_at(gains, 0));
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    for (size_t i = number + 1, end = holders_after(gains, number); i < end;
         i = holders_after(gains, i)) {
        if (holder_at(gains, i)->inherited > 0) {
            g_ptr_array_add(children, &g_array_index(gains->rows, Holder, i));
        }
    }
    g_ptr_array_sort(children, compare_sizes);
    holders_add(grown, *row);
    for (guint i = 0; i < children->len; i++) {
        add_in_order(grown, gains, children->pdata[i]);
    }
}

Holders *holders_grown(const Holders *holders, GHashTable *before, uint64_t unseen)
{
    g_autoptr(Holders) gains = holders_copy(holders);
    Holders *grown = holders_new();
    grown->live = keep_gains(gains, 0, before, unseen);
    add_in_order(grown, gains, holder_at(gains, 0));
    return grown;
}
