#include "formats/parts/parts.h"

/* Each part codes its first census whole, which large parts pay for less often. But the threads
 * should also finish together, and so each gets several. */
enum { LEAST_PART = 1 << 20, LARGEST_PART = 16 << 20, PARTS_PER_THREAD = 4, AHEAD_PER_THREAD = 2 };

/* Its source and its batch are used again for a later part. */
typedef struct {
    Extent extent;
    bool claimed, done;
    Source *source;
    Batch *batch;
} Part;

struct Parts {
    const Source *source;
    PartFormat format;
    unsigned threads;
    uint64_t part_bytes;
    GPtrArray *helpers; /* of GThread */
    GPtrArray *spare;   /* of Part; the last may have the batch that the reader is going through */

    GMutex lock; /* over the queue and its parts; only the reader changes the queue */
    GCond changed;
    bool closing;
    GQueue queue; /* of Part, in order */
};

/* Decodes the first part that nobody has claimed; false if there is none. Call it with the lock. */
static bool decode_next(Parts *parts)
{
    const GList *link = parts->queue.head;
    while (link != NULL && ((const Part *)link->data)->claimed) {
        link = link->next;
    }
    if (link == NULL) {
        return false;
    }
    Part *part = link->data;
    part->claimed = true;
    g_mutex_unlock(&parts->lock);
    source_seek(part->source, part->extent.start);
    batch_reset(part->batch);
    parts->format.decode(parts->format.context, part->source, part->extent.end, part->batch);
    batch_close(part->batch, source_offset(part->source));
    g_mutex_lock(&parts->lock);
    part->done = true;
    g_cond_broadcast(&parts->changed);
    return true;
}

static void *help(void *context)
{
    Parts *parts = context;
    g_mutex_lock(&parts->lock);
    while (!parts->closing) {
        if (!decode_next(parts)) {
            g_cond_wait(&parts->changed, &parts->lock);
        }
    }
    g_mutex_unlock(&parts->lock);
    return NULL;
}

static void part_free(void *part)
{
    source_free(((Part *)part)->source);
    batch_free(((Part *)part)->batch);
    g_free(part);
}

Parts *parts_new(const Source *source, PartFormat format)
{
    const Division division = source_division(source);
    const uint64_t size = source_plain_size(source);
    const uint64_t even = size / division.threads / PARTS_PER_THREAD;
    const uint64_t part_bytes = division.part_bytes > 0
                                    ? division.part_bytes
                                    : CLAMP(even, (uint64_t)LEAST_PART, (uint64_t)LARGEST_PART);
    if (division.threads < 2 || size < 2 * part_bytes) {
        return NULL;
    }
    Parts *parts = g_new0(Parts, 1);
    parts->source = source;
    parts->format = format;
    parts->threads = division.threads;
    parts->part_bytes = part_bytes;
    g_mutex_init(&parts->lock);
    g_cond_init(&parts->changed);
    parts->spare = g_ptr_array_new_with_free_func(part_free);
    parts->helpers = g_ptr_array_new();
    for (uint64_t i = 1; i < MIN((uint64_t)division.threads, size / part_bytes); i++) {
        g_ptr_array_add(parts->helpers, g_thread_new("part", help, parts));
    }
    return parts;
}

/* Removes the first part, once it is done if it is `wanted` or was begun. While this thread waits
 * for one that it wants, it decodes others. */
static Part *remove_first(Parts *parts, bool wanted)
{
    g_mutex_lock(&parts->lock);
    Part *first = g_queue_peek_head(&parts->queue);
    while (!first->done && (wanted || first->claimed)) {
        if (!wanted || !decode_next(parts)) {
            g_cond_wait(&parts->changed, &parts->lock);
        }
    }
    g_queue_pop_head(&parts->queue);
    g_mutex_unlock(&parts->lock);
    return first;
}

static const Part *first_part(const Parts *parts)
{
    return parts->queue.head != NULL ? parts->queue.head->data : NULL;
}

static void drop_parts_before(Parts *parts, uint64_t offset)
{
    while (first_part(parts) != NULL && first_part(parts)->extent.start < offset) {
        g_ptr_array_add(parts->spare, remove_first(parts, false));
    }
}

void parts_free(Parts *parts)
{
    drop_parts_before(parts, UINT64_MAX);
    g_mutex_lock(&parts->lock);
    parts->closing = true;
    g_cond_broadcast(&parts->changed);
    g_mutex_unlock(&parts->lock);
    for (guint i = 0; i < parts->helpers->len; i++) {
        g_thread_join(parts->helpers->pdata[i]);
    }
    g_ptr_array_unref(parts->helpers);
    g_ptr_array_unref(parts->spare);
    g_mutex_clear(&parts->lock);
    g_cond_clear(&parts->changed);
    g_free(parts);
}

static Part *vacant_part(Parts *parts)
{
    if (parts->spare->len > 0) {
        return g_ptr_array_steal_index(parts->spare, parts->spare->len - 1);
    }
    return g_memdup2(&(Part){.source = source_branch(parts->source), .batch = batch_new()},
                     sizeof(Part));
}

static void plan_ahead(Parts *parts, uint64_t offset)
{
    while (parts->queue.length < AHEAD_PER_THREAD * parts->threads) {
        const Part *last = g_queue_peek_tail(&parts->queue);
        const Extent extent =
            parts->format.find(parts->format.context, parts->source,
                               last != NULL ? last->extent.end : offset, parts->part_bytes);
        if (extent.end == extent.start) {
            return;
        }
        Part *part = vacant_part(parts);
        *part = (Part){extent, false, false, part->source, part->batch};
        g_mutex_lock(&parts->lock);
        g_queue_push_tail(&parts->queue, part);
        g_cond_broadcast(&parts->changed);
        g_mutex_unlock(&parts->lock);
    }
}

Batch *parts_take(Parts *parts, uint64_t offset)
{
    drop_parts_before(parts, offset);
    if (first_part(parts) == NULL) {
        plan_ahead(parts, offset);
    }
    if (first_part(parts) == NULL || first_part(parts)->extent.start > offset) {
        return NULL;
    }
    Part *part = remove_first(parts, true);
    if (batch_is_full(part->batch) && parts->part_bytes >= (uint64_t)2 * LEAST_PART) {
        parts->part_bytes /= 2;
    }
    plan_ahead(parts, part->extent.end);
    g_ptr_array_add(parts->spare, part);
    return part->batch;
}
