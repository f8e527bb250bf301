/* A large zeroed array that takes memory only where it is touched, so that it can be sized for the
 * worst case. It is left out of core dumps, since it may hold a copy of another process's heap. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    void *data;
    size_t size;
} Slab;

/* `data` is NULL if the system has no room. */
Slab slab_new(size_t count, size_t element_size);
void slab_clear(Slab *slab);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Slab, slab_clear)

/* Faults in the pages from offset `from` up to `to` now, using `threads` threads. This overwrites
 * some of the bytes in that range. */
void slab_touch(Slab slab, size_t from, size_t to, unsigned threads);

/* Zeroed memory for g_free, for an array that is read before it is written. calloc's pages would
 * fault twice then, and the second fault interrupts the other threads. */
void *zeros_touched(size_t count, size_t element_size);
