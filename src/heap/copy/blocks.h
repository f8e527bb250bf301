/* A copy of the blocks that GHC's heap has in use.
 *
 * The heap is one reserved stretch of addresses, divided into megablocks of 1 MiB. Each begins with
 * a descriptor for each of its blocks of 4 KiB, and the runtime hands blocks out in groups. */
#pragma once

#include "base/process_view.h"
#include "base/slab.h"

enum { WORD_BYTES = 8, BLOCK_SHIFT = 12, BLOCK_BYTES = 1 << BLOCK_SHIFT };

typedef enum {
    BLOCKS_SMALL,   /* small objects, each of which lives or dies by itself */
    BLOCKS_LARGE,   /* one large object */
    BLOCKS_PINNED,  /* byte arrays, any one of which keeps the whole group */
    BLOCKS_COMPACT, /* a part of a compact region */
} GroupKind;

typedef struct {
    uint64_t address, used; /* `used` is in bytes, as the runtime counts them when they are live */
    uint32_t blocks;
    GroupKind kind;
} BlockGroup;

/* A summary of the heap's block descriptors. */
typedef struct {
    uint64_t start, size; /* of the addresses that the heap has ever used */
    GArray *groups;       /* of BlockGroup, by address */
    uint64_t in_use;      /* the bytes of all those groups */
    uint64_t kept;        /* the bytes of objects outside the allocation area, dead or alive */
    uint64_t to_copy;
    uint64_t first_generation; /* the address of the runtime's generation 0; 0 if not seen */
    bool nonmoving;
    bool collecting; /* a major collection is under way */
} BlockMap;

/* The address of the heap; 0 if the process has none. */
uint64_t blocks_find_heap(const ProcessView *view, const GArray *regions);

/* Reads the descriptors of the heap at `start` into `map`, which is zeroed or holds an earlier map.
 * False if the heap cannot be read. */
bool block_map_read(BlockMap *map, const ProcessView *view, const GArray *regions, uint64_t start);
void block_map_clear(BlockMap *map);

/* The copied blocks. Zero-initialise it before use. */
typedef struct {
    BlockMap map;
    Slab pool;      /* the copies, end to end */
    size_t touched; /* bytes of the pool that have been faulted in */
    size_t words;   /* words of the pool that are filled */
    /* For each block of the heap: its group's kind in the low two bits, and above them one more
     * than its place in the pool. It is 0 for a block that was not copied. */
    uint32_t *places;
} Blocks;

/* Allocates and faults in the pool for blocks->map, so that the process is not held while that
 * happens. False if there is no memory. */
bool blocks_reserve(Blocks *blocks, unsigned threads);
/* Copies the groups in blocks->map into the pool. False if memory is short or a read fails. */
bool blocks_copy(Blocks *blocks, const ProcessView *view);
void blocks_clear(Blocks *blocks);

static inline bool blocks_span(const Blocks *blocks, uint64_t address)
{
    return address - blocks->map.start < blocks->map.size;
}

/* The entry of `places` for `address`. Requires blocks_span(blocks, address). */
static inline uint32_t blocks_place(const Blocks *blocks, uint64_t address)
{
    return blocks->places[(address - blocks->map.start) >> BLOCK_SHIFT];
}

static inline GroupKind place_kind(uint32_t place)
{
    return (GroupKind)(place & 3);
}

/* blocks_at returns the copy of the word that holds `address`, or NULL if it was not copied. At
 * least MARGIN_WORDS can be read from there. */
enum { MARGIN_WORDS = 128 };
static inline uint64_t *blocks_at(const Blocks *blocks, uint64_t address)
{
    const uint32_t place = blocks_span(blocks, address) ? blocks_place(blocks, address) : 0;
    if (place == 0) {
        return NULL;
    }
    const uint64_t offset = (uint64_t)((place >> 2) - 1) * BLOCK_BYTES + address % BLOCK_BYTES;
    return (uint64_t *)blocks->pool.data + offset / WORD_BYTES;
}

/* The number of copied words from `word`, a result of blocks_at, to the end of the pool's data. */
static inline uint64_t blocks_words_from(const Blocks *blocks, const uint64_t *word)
{
    return blocks->words - (size_t)(word - (const uint64_t *)blocks->pool.data);
}

/* The group that holds `address`, or NULL if none does. */
const BlockGroup *blocks_group(const Blocks *blocks, uint64_t address);
