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

/* From now on, whether the process stays stopped until its holders have been found too. It then
 * does not run on unseen, at the price of a much longer pause. */
void heap_reader_keep_still(HeapReader *reader, bool still);

typedef struct {
    uint64_t live, heap_size; /* in bytes; heap_size counts the blocks that are in use */
    uint64_t kept;            /* as heap_reader_gauge measures it */
    uint64_t address;         /* at which the heap begins */
    uint64_t collections;     /* so far; a measure of how much the program has allocated */
    double paused;            /* in seconds, over all tries; it is set after a failure too */
} SnapshotSizes;

/* Replaces the last snapshot. It fails with ERROR_NO_DATA if a later try might succeed, as when the
 * program is only starting. */
bool heap_reader_take(HeapReader *reader, SnapshotSizes *sizes, GError **error);

/* Measures, without stopping the process, the bytes that have outlived a collection, dead or alive.
 * That costs very little. False before the first snapshot, and during a major collection. */
bool heap_reader_gauge(const HeapReader *reader, uint64_t *kept);

/* Call these two functions only after heap_reader_take has succeeded. */
void heap_reader_census(const HeapReader *reader, CensusFunction add, void *context);
Holders *heap_reader_holders(HeapReader *reader, GError **error);
