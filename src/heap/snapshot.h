/* Takes snapshots of one Haskell process: stops it at a moment that suits, copies its heap, lets it
 * go on, and then finds what is alive in the copy. */
#pragma once

#include "heap/census.h"
#include "profile/holders.h"

typedef struct HeapReader HeapReader;

/* Borrows the view. `room` is how many bytes of memory we may use. */
HeapReader *heap_reader_new(const ProcessView *view, unsigned threads, uint64_t room);
void heap_reader_free(HeapReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeapReader, heap_reader_free)

typedef struct {
    uint64_t live, heap_size; /* in bytes; heap_size counts the blocks that are in use */
    double paused;            /* in seconds, over all tries; it is set after a failure too */
} SnapshotSizes;

/* Replaces the last snapshot. It fails with ERROR_NO_DATA if a later try might succeed, as when the
 * program is only starting. */
bool heap_reader_take(HeapReader *reader, SnapshotSizes *sizes, GError **error);

/* Call these two functions only after heap_reader_take has succeeded. */
void heap_reader_census(const HeapReader *reader, CensusFunction add, void *context);
Holders *heap_reader_holders(HeapReader *reader, GError **error);
