#include "base/slab.h"

#include "base/parallel.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096, SHARE = 8 << 20 };

Slab slab_new(size_t count, size_t element_size)
{
    const size_t size = (count + 1) * element_size;
    void *data = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data == MAP_FAILED) {
        return (Slab){0};
    }
#ifdef __linux__
    if (size >= SHARE) { /* a huge page is cleared whole, however little of it is used */
        madvise(data, size, MADV_HUGEPAGE);
    }
    madvise(data, size, MADV_DONTDUMP);
#endif
    return (Slab){data, size};
}

void slab_clear(Slab *slab)
{
    if (slab->data != NULL) {
        munmap(slab->data, slab->size);
    }
    *slab = (Slab){0};
}

static void touch_share(void *context, size_t share)
{
    const Slab *part = context;
    for (size_t at = share * SHARE; at < MIN((share + 1) * SHARE, part->size); at += PAGE) {
        ((volatile uint8_t *)part->data)[at] = 0;
    }
}

void slab_touch(Slab slab, size_t from, size_t to, unsigned threads)
{
    if (from < MIN(to, slab.size)) {
        Slab part = {(uint8_t *)slab.data + from, MIN(to, slab.size) - from};
        parallel_for((part.size + SHARE - 1) / SHARE, threads, touch_share, &part);
    }
}

void *zeros_touched(size_t count, size_t element_size)
{
    return memset(g_malloc_n(count + 1, element_size), 0, count * element_size);
}
