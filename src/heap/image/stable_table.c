#include "heap/image/stable_table.h"

/* The table starts at this size, and doubles. After its first entry come some that the runtime
 * makes for static closures of the base library. */
enum { FIRST_SIZE = 64, BUILT_IN = 8, MOST_ENTRIES = 1 << 28, MALLOC_ALIGNMENT = 16 };

static bool is_static_closure(const Image *image, uint64_t pointer)
{
    return info_type(image->segments, segments_word(image->segments, untagged(pointer))) !=
           CLOSURE_INVALID;
}

static bool is_closure(const Image *image, uint64_t pointer)
{
    return blocks_span(&image->blocks, pointer) || is_static_closure(image, pointer);
}

static bool begins_table(const Image *image, const ProcessView *view, uint64_t address)
{
    const Region *region = image_region(image, address);
    uint64_t entries[BUILT_IN + 1];
    if (address % MALLOC_ALIGNMENT != 0 || region == NULL || region->path != NULL ||
        !region->writable || blocks_span(&image->blocks, address) ||
        !view_read(view, address, entries, sizeof entries)) {
        return false;
    }
    for (size_t i = 1; i <= BUILT_IN; i++) {
        if (!is_static_closure(image, entries[i])) {
            return false;
        }
    }
    return true;
}

/* True if each entry from index `from` on is a closure, NULL, or a free-list link within the
 * table's mapping. Memory past the table soon fails this test, as at malloc's next chunk size. */
static bool are_entries(const Image *image, uint64_t table, const GArray *entries, guint from)
{
    const uint64_t room = image_region(image, table)->end - table;
    for (guint i = from; i < entries->len; i++) {
        const uint64_t entry = g_array_index(entries, uint64_t, i);
        if (entry != 0 && entry - table >= room && !is_closure(image, entry)) {
            return false;
        }
    }
    return true;
}

static GArray *read_table(const Image *image, const ProcessView *view, uint64_t table)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    guint known = 0;
    for (guint size = FIRST_SIZE; size <= MOST_ENTRIES; size *= 2) {
        g_array_set_size(entries, size);
        if (!view_read(view, table + (uint64_t)known * WORD_BYTES,
                       &g_array_index(entries, uint64_t, known),
                       (size_t)(size - known) * WORD_BYTES) ||
            !are_entries(image, table, entries, known)) {
            break;
        }
        known = size;
    }
    return g_array_set_size(entries, known);
}

/* The runtime keeps outgrown tables for a while, so the largest is the true one. */
bool stable_table_read(Image *image, const ProcessView *view, const GArray *variables)
{
    g_autoptr(GArray) largest = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; i < variables->len; i++) {
        const uint64_t address = g_array_index(variables, uint64_t, i);
        g_autoptr(GArray) entries =
            begins_table(image, view, address) ? read_table(image, view, address) : NULL;
        if (entries != NULL && entries->len > largest->len) {
            g_array_unref(largest);
            largest = g_steal_pointer(&entries);
        }
    }
    for (guint i = 0; i < largest->len; i++) {
        if (is_closure(image, g_array_index(largest, uint64_t, i))) {
            g_array_append_val(image->roots.stable, g_array_index(largest, uint64_t, i));
        }
    }
    return largest->len > 0;
}
