#include "heap/copy/blocks.h"

#include <string.h>

enum { MEGABLOCK = 1 << 20, BLOCKS_IN_MEGABLOCK = MEGABLOCK / BLOCK_BYTES, FIRST_BLOCK = 4 };
enum {
    FLAG_EVACUATED = 1,
    FLAG_LARGE = 2,
    FLAG_PINNED = 4,
    FLAG_COMPACT = 512,
    FLAG_NONMOVING = 1024
};
enum { MEGABLOCKS_AT_ONCE = 128, MOST_PROBES = 256 };
/* How many blocks of a pinned group are copied. A large pinned array holds no pointers, so only its
 * header is needed, but alignment may push that past the first block. */
enum { PINNED_BLOCKS_COPIED = 17 };

/* The runtime's bdescr. */
typedef struct {
    uint64_t start, free, link, back, generation;
    uint16_t generation_number, destination, node, flags;
    uint32_t blocks, padding[3];
} Descriptor;

typedef Descriptor Descriptors[BLOCKS_IN_MEGABLOCK];

static bool may_be_heap(const Region *region)
{
    return region->path == NULL && region->start % MEGABLOCK == 0 && region->end % MEGABLOCK == 0;
}

uint64_t blocks_find_heap(const ProcessView *view, const GArray *regions)
{
    for (guint i = 0; i < regions->len; i++) {
        const Region *region = &g_array_index(regions, Region, i);
        const uint64_t probes =
            MIN((region->end - region->start) / MEGABLOCK, (uint64_t)MOST_PROBES);
        for (uint64_t probe = 0; region->writable && may_be_heap(region) && probe < probes;
             probe++) {
            const uint64_t megablock = region->start + probe * MEGABLOCK;
            if (view_word(view, megablock + FIRST_BLOCK * sizeof(Descriptor)) ==
                megablock + (uint64_t)FIRST_BLOCK * BLOCK_BYTES) {
                return region->start;
            }
        }
    }
    return 0;
}

typedef struct {
    BlockMap *map;
    uint64_t end;  /* of the region that is being read */
    uint64_t next; /* the first address that no group so far covers */
    /* Counts of blocks in the older generations: all, and those without FLAG_EVACUATED, which a
     * major collection clears when it starts. */
    uint64_t old_blocks, condemned_blocks;
} Survey;

static GroupKind kind_of(const Descriptor *descriptor)
{
    if (descriptor->generation == 0) { /* in no generation, so its flags are stale */
        return BLOCKS_SMALL;
    }
    if ((descriptor->flags & FLAG_COMPACT) != 0) {
        return BLOCKS_COMPACT;
    }
    if ((descriptor->flags & FLAG_PINNED) != 0) {
        return BLOCKS_PINNED;
    }
    return (descriptor->flags & FLAG_LARGE) != 0 ? BLOCKS_LARGE : BLOCKS_SMALL;
}

static uint32_t blocks_to_copy(const BlockGroup *group)
{
    if (group->kind == BLOCKS_COMPACT) {
        return 1;
    }
    return group->kind == BLOCKS_PINNED ? MIN(group->blocks, (uint32_t)PINNED_BLOCKS_COPIED)
                                        : group->blocks;
}

static void add_group(Survey *survey, const Descriptor *descriptor)
{
    BlockMap *map = survey->map;
    const uint64_t bytes = (uint64_t)descriptor->blocks * BLOCK_BYTES;
    const bool nonmoving = descriptor->generation != 0 && (descriptor->flags & FLAG_NONMOVING) != 0;
    BlockGroup group = {descriptor->start, MIN(descriptor->free - descriptor->start, bytes),
                        descriptor->blocks, kind_of(descriptor)};
    if (group.kind == BLOCKS_COMPACT || (nonmoving && group.kind == BLOCKS_SMALL)) {
        group.used = bytes;
    }
    g_array_append_val(map->groups, group);
    map->in_use += bytes;
    map->to_copy += (uint64_t)blocks_to_copy(&group) * BLOCK_BYTES;
    map->nonmoving |= nonmoving;
    if (descriptor->generation == 0) {
        return;
    }
    if (descriptor->generation_number == 0) {
        map->first_generation = descriptor->generation;
    } else if (!nonmoving && group.kind != BLOCKS_COMPACT) { /* these never have the flag */
        survey->old_blocks += group.blocks;
        survey->condemned_blocks += (descriptor->flags & FLAG_EVACUATED) == 0 ? group.blocks : 0;
    }
    if (descriptor->generation_number > 0 || descriptor->flags != 0) {
        map->kept += group.used;
    }
}

/* Adds the megablock's groups that are in use. Only a group's first descriptor is kept up to date.
 * A group that spans megablocks overwrites the later ones' descriptors with data, and a free
 * megablock may have lost its descriptors. */
static void survey_megablock(Survey *survey, uint64_t megablock, const Descriptor *descriptors)
{
    for (uint64_t block = FIRST_BLOCK; megablock >= survey->next && block < BLOCKS_IN_MEGABLOCK;) {
        const Descriptor *descriptor = &descriptors[block];
        const uint64_t start = megablock + block * BLOCK_BYTES;
        const uint64_t bytes = (uint64_t)descriptor->blocks * BLOCK_BYTES;
        if (descriptor->start != start || bytes == 0) {
            return;
        }
        block += descriptor->blocks;
        if (descriptor->free != UINT64_MAX && bytes <= survey->end - start) {
            add_group(survey, descriptor);
            survey->next = block > BLOCKS_IN_MEGABLOCK ? start + bytes : survey->next;
        }
    }
}

static bool survey_stretch(Survey *survey, const ProcessView *view, uint64_t start)
{
    g_autofree Descriptors *descriptors = g_new(Descriptors, MEGABLOCKS_AT_ONCE);
    for (uint64_t first = start; first < survey->end;) {
        Transfer transfers[MEGABLOCKS_AT_ONCE];
        size_t count = 0;
        for (; count < MEGABLOCKS_AT_ONCE && first < survey->end; count++, first += MEGABLOCK) {
            transfers[count] = (Transfer){first, sizeof(Descriptors), descriptors[count]};
        }
        if (!view->read(view->context, transfers, count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            survey_megablock(survey, transfers[i].address, descriptors[i]);
        }
        first = MAX(first, survey->next - survey->next % MEGABLOCK);
    }
    return true;
}

bool block_map_read(BlockMap *map, const ProcessView *view, const GArray *regions, uint64_t start)
{
    block_map_clear(map);
    *map = (BlockMap){.start = start, .groups = g_array_new(FALSE, FALSE, sizeof(BlockGroup))};
    Survey survey = {.map = map};
    const Region *region = &g_array_index(regions, Region, 0);
    const Region *last = region + regions->len;
    for (uint64_t reached = start; region < last; region++) {
        if (region->start != reached || !may_be_heap(region)) {
            continue;
        }
        /* The kernel may list one writable stretch as several, and a group can span them. */
        while (region->writable && region + 1 < last && region[1].writable &&
               region[1].start == region->end && may_be_heap(&region[1])) {
            region++;
        }
        survey.end = region->end;
        if (region->writable && !survey_stretch(&survey, view, reached)) {
            return false;
        }
        reached = region->end;
        map->size = region->writable ? reached - start : map->size;
    }
    map->collecting = survey.condemned_blocks > survey.old_blocks / 4;
    return map->size > 0;
}

void block_map_clear(BlockMap *map)
{
    g_clear_pointer(&map->groups, g_array_unref);
}

static bool make_room(Blocks *blocks)
{
    const size_t needed = blocks->map.to_copy + (size_t)MARGIN_WORDS * WORD_BYTES;
    if (blocks->pool.size < needed) {
        slab_clear(&blocks->pool);
        blocks->pool = slab_new(needed, 2);
        blocks->touched = 0;
    }
    return blocks->pool.data != NULL;
}

bool blocks_reserve(Blocks *blocks, unsigned threads)
{
    if (!make_room(blocks)) {
        return false;
    }
    /* During a major collection the map also lists the new copies of what is live. */
    const uint64_t expected =
        blocks->map.collecting ? blocks->map.to_copy / 2 : blocks->map.to_copy;
    const size_t wanted = MIN(expected + expected / 32, blocks->pool.size);
    slab_touch(blocks->pool, blocks->touched, wanted, threads);
    blocks->touched = MAX(blocks->touched, wanted);
    return true;
}

/* Neighbouring groups are copied together. */
static void add_transfer(GArray *transfers, Transfer transfer)
{
    Transfer *last =
        transfers->len > 0 ? &g_array_index(transfers, Transfer, transfers->len - 1) : NULL;
    if (last != NULL && last->address + last->size == transfer.address) {
        last->size += transfer.size;
    } else {
        g_array_append_val(transfers, transfer);
    }
}

bool blocks_copy(Blocks *blocks, const ProcessView *view)
{
    const BlockMap *map = &blocks->map;
    g_free(blocks->places);
    blocks->places = g_new0(uint32_t, map->size / BLOCK_BYTES);
    if (!make_room(blocks)) {
        return false;
    }
    g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(Transfer));
    uint32_t filled = 0;
    for (guint i = 0; i < map->groups->len; i++) {
        const BlockGroup *group = &g_array_index(map->groups, BlockGroup, i);
        const uint32_t copied = blocks_to_copy(group);
        uint32_t *places = &blocks->places[(group->address - map->start) / BLOCK_BYTES];
        /* A compact region is counted whole, so all of a group's blocks map to its first. */
        for (uint32_t block = 0; block < (group->kind == BLOCKS_COMPACT ? group->blocks : copied);
             block++) {
            places[block] = (filled + MIN(block, copied - 1) + 1) << 2 | group->kind;
        }
        add_transfer(transfers,
                     (Transfer){group->address, (size_t)copied * BLOCK_BYTES,
                                (uint8_t *)blocks->pool.data + (size_t)filled * BLOCK_BYTES});
        filled += copied;
    }
    blocks->words = (size_t)filled * (BLOCK_BYTES / WORD_BYTES);
    blocks->touched = MAX(blocks->touched, blocks->words * WORD_BYTES);
    return view->read(view->context, (const Transfer *)(void *)transfers->data, transfers->len);
}

void blocks_clear(Blocks *blocks)
{
    block_map_clear(&blocks->map);
    slab_clear(&blocks->pool);
    g_clear_pointer(&blocks->places, g_free);
}

static int compare_with_group(const void *key, const void *element)
{
    const uint64_t address = *(const uint64_t *)key;
    const BlockGroup *group = element;
    if (address < group->address) {
        return -1;
    }
    return address - group->address >= (uint64_t)group->blocks * BLOCK_BYTES;
}

const BlockGroup *blocks_group(const Blocks *blocks, uint64_t address)
{
    const GArray *groups = blocks->map.groups;
    return bsearch(&address, groups->data, groups->len, sizeof(BlockGroup), compare_with_group);
}
