#include "heap/graph/walker.h"

/* In words after the header of a byte-code object. */
enum { BYTE_CODE_BITMAP = 4 };

const StaticMemo *walker_note_static(Walker *walker, uint64_t address)
{
    if (address != 0 && g_hash_table_add(walker->met_statics, GSIZE_TO_POINTER(address))) {
        g_array_append_val(walker->statics, address);
    }
    const Shape *shape = walker_peek(walker, address);
    StaticMemo *memo = &walker->recent_statics[address / WORD_BYTES % STATIC_CACHE];
    *memo = (StaticMemo){address, shape != NULL && shape->role == ROLE_CHAR};
    return memo;
}

void walker_push_marked(Walker *walker, const uint64_t *words, uint64_t count, const Bitmap *bitmap,
                        uint32_t parent)
{
    if (count > bitmap->words || count > blocks_words_from(walker->blocks, words)) {
        walker_fault(walker);
        return;
    }
    for (uint64_t i = walker_spend(walker, count) ? count : 0; i > 0; i--) {
        if (bitmap_is_pointer(bitmap, i - 1)) {
            walker_push(walker, words[i - 1], parent, i - 1);
        }
    }
}

uint32_t walker_add_made_up(Walker *walker, ShapeKey key, uint32_t parent)
{
    return walker_add_node(walker, shapes_find(walker->graph->shapes, key), 0, parent, 0);
}

const Shape *walker_peek(Walker *walker, uint64_t pointer)
{
    const Graph *graph = walker->graph;
    const uint64_t *object = blocks_at(walker->blocks, pointer);
    const uint32_t node = object != NULL ? walker_node_of(walker, object) : 0;
    if (node != 0) {
        return shapes_at(graph->shapes, graph->nodes[node].shape);
    }
    const uint64_t info =
        object != NULL ? *object : segments_word(walker->image->segments, untagged(pointer));
    return shapes_of_object(graph->shapes, info, 0);
}

bool walker_arguments(Walker *walker, uint64_t function, Bitmap *bitmap)
{
    const Shape *shape = walker_peek(walker, function);
    const uint64_t *object = blocks_at(walker->blocks, function);
    if (shape != NULL && shape->table.type == CLOSURE_BCO && object != NULL) {
        const uint64_t *own = object + walker->header + BYTE_CODE_BITMAP;
        *bitmap = (Bitmap){own[0], 0, (const uint8_t *)&own[1]};
        return bitmap->words / 64 < blocks_words_from(walker->blocks, object);
    }
    *bitmap = shape != NULL ? shape->table.bitmap : (Bitmap){0};
    return shape != NULL && is_function(shape->table.type);
}
