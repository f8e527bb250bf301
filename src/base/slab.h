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

/* Makes the system provide the bytes from `from` up to `to` now, on so many threads, and so spoils
 * what they held. */
void slab_touch(Slab slab, size_t from, size_t to, unsigned threads);
