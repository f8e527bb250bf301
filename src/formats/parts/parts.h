/* Divides a plain file into parts, and has them decoded into batches on several threads, a little
 * ahead of the log's reader. The reader's own thread is one of those. */
#pragma once

#include "formats/parts/batch.h"
#include "input/source.h"

typedef struct {
    uint64_t start, end;
} Extent;

typedef struct {
    /* The next part, of about `size`. It begins at `from`, or after something there that the log's
     * reader must read itself. It is empty if there is none. */
    Extent (*find)(const void *context, const Source *source, uint64_t from, uint64_t size);
    /* Fills the batch from the source, up to `end` or to anything unusual, and leaves the source
     * where it stopped. */
    void (*decode)(const void *context, Source *source, uint64_t end, Batch *batch);
    const void *context; /* it must not change while the parts exist */
} PartFormat;

typedef struct Parts Parts;

/* NULL if the source has one thread, cannot be divided, or is too small to gain from it. */
Parts *parts_new(const Source *source, PartFormat format);
void parts_free(Parts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parts, parts_free)

/* The batch that begins at `offset`, until the next call; NULL if none does. Offsets must not go
 * back from call to call. */
Batch *parts_take(Parts *parts, uint64_t offset);
