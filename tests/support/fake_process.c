#include "fake_process.h"

#include <string.h>

enum { WORD = 8, BLOCK = 4096, FIRST_BLOCK = 4, HEAP_BLOCKS = 32, DESCRIPTOR_WORDS = 8 };
enum { STABLE_ENTRIES = 64, BUILT_IN_STABLE = 9, STACK_WORDS = 32, THREAD_WORDS = 14 };

static const char PROGRAM[] = "/fake";
static const Region PARTS[FAKE_PART_COUNT] = {
    [FAKE_CODE] = {0x400000, 0x404000, PROGRAM, .of_program = true, .readable = true,
                   .executable = true},
    [FAKE_DATA] = {0x404000, 0x405000, PROGRAM, .offset = 0x4000, .of_program = true,
                   .readable = true, .writable = true},
    [FAKE_MALLOC] = {0x500000, 0x501000, .readable = true, .writable = true},
    [FAKE_HEAP] = {0x4200000000, 0x4200100000, .readable = true, .writable = true},
};

static uint8_t *bytes_at(FakeProcess *fake, uint64_t address, size_t size)
{
    for (FakePart part = 0; part < FAKE_PART_COUNT; part++) {
        if (address >= PARTS[part].start && address < PARTS[part].end &&
            size <= PARTS[part].end - address) {
            return (uint8_t *)fake->memory[part] + (address - PARTS[part].start);
        }
    }
    return NULL;
}

uint64_t *fake_word(FakeProcess *fake, uint64_t address)
{
    return (void *)bytes_at(fake, address - address % WORD, WORD);
}

static const GArray *list_regions(void *context)
{
    return ((const FakeProcess *)context)->regions;
}

static bool read_memory(void *context, const Transfer *transfers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = bytes_at(context, transfers[i].address, transfers[i].size);
        if (bytes == NULL) {
            return false;
        }
        memcpy(transfers[i].into, bytes, transfers[i].size);
    }
    return true;
}

/* It is as if stopped by someone else, so a reader does not wait for a better moment. */
static bool hold(void *context, StandstillFunction function, void *argument, double *seconds,
                 GError **error G_GNUC_UNUSED)
{
    ((FakeProcess *)context)->holds++;
    function(argument, &(Standstill){.lasting = true});
    *seconds += 0.001;
    return true;
}

static uint64_t allocate(FakeProcess *fake, FakePart part, size_t words)
{
    const uint64_t address = PARTS[part].start + WORD * fake->used[part];
    fake->used[part] += words;
    g_assert(WORD * fake->used[part] <= (part == FAKE_HEAP
                                             ? (uint64_t)(FIRST_BLOCK + HEAP_BLOCKS) * BLOCK
                                             : PARTS[part].end - PARTS[part].start));
    return address;
}

uint64_t fake_info(FakeProcess *fake, ClosureType type, uint32_t pointers, uint32_t others,
                   const char *name)
{
    const size_t size = strlen(text_or(name, "")) + 1;
    const uint64_t text = allocate(fake, FAKE_CODE, size / WORD + 1);
    const uint64_t table = allocate(fake, FAKE_CODE, 4), info = table + (uint64_t)3 * WORD;
    memcpy(fake_word(fake, text), text_or(name, ""), size);
    uint64_t *words = fake_word(fake, table);
    words[0] = (uint32_t)(text - info);
    words[1] = pointers | (uint64_t)others << 32;
    words[2] = type;
    return info;
}

uint64_t fake_object(FakeProcess *fake, uint64_t info, size_t count, const uint64_t *words)
{
    const uint64_t address = allocate(fake, FAKE_HEAP, 1 + count);
    *fake_word(fake, address) = info;
    memcpy(fake_word(fake, address) + 1, words, count * WORD);
    return address;
}

void fake_root(FakeProcess *fake, uint64_t object)
{
    g_assert(fake->stable_count < STABLE_ENTRIES);
    fake_word(fake, fake->stable_table)[fake->stable_count++] = object;
}

void fake_push(FakeProcess *fake, uint64_t object)
{
    uint64_t *top = fake_word(fake, fake_word(fake, fake->thread)[3]) + 2;
    *top -= (uint64_t)2 * WORD;
    fake_word(fake, *top)[0] = fake_info(fake, CLOSURE_RET_SMALL, 1, 0, NULL);
    fake_word(fake, *top)[1] = object;
}

/* Nine entries are the runtime's own, and malloc's size of the next chunk follows the table. */
static void add_stable_table(FakeProcess *fake)
{
    fake->stable_table = allocate(fake, FAKE_MALLOC, STABLE_ENTRIES + 2);
    fake_word(fake, fake->stable_table)[STABLE_ENTRIES + 1] = 0x21;
    *fake_word(fake, allocate(fake, FAKE_DATA, 1)) = fake->stable_table;
    for (int i = 0; i < BUILT_IN_STABLE; i++) {
        fake_root(fake, fake->nil);
    }
}

static void add_thread(FakeProcess *fake)
{
    const uint64_t capability = allocate(fake, FAKE_MALLOC, 160);
    *fake_word(fake, capability) = fake_info(fake, CLOSURE_BLACKHOLE, 1, 0, NULL);
    uint64_t chunk[2 + STACK_WORDS] = {STACK_WORDS};
    chunk[1 + STACK_WORDS] = fake_info(fake, CLOSURE_STOP_FRAME, 0, 0, NULL);
    const uint64_t stack =
        fake_object(fake, fake_info(fake, CLOSURE_STACK, 0, 0, NULL), G_N_ELEMENTS(chunk), chunk);
    fake_word(fake, stack)[2] = stack + sizeof chunk;
    const uint64_t nil = fake->nil;
    const uint64_t fields[THREAD_WORDS] = {nil, nil, stack, 1, nil, [8] = capability,
                                           nil, nil, nil};
    fake->thread =
        fake_object(fake, fake_info(fake, CLOSURE_TSO, 0, 0, NULL), THREAD_WORDS, fields);
    fake->idle_bytes = WORD + sizeof chunk + WORD + sizeof fields;
}

/* One group of blocks, in the only generation, which lists the thread. */
static void describe_heap(FakeProcess *fake)
{
    const uint64_t generation = allocate(fake, FAKE_MALLOC, 16);
    memcpy(fake_word(fake, generation) + 13, (uint64_t[]){fake->thread, 0, generation},
           (size_t)3 * WORD);
    const uint64_t start = PARTS[FAKE_HEAP].start + (uint64_t)FIRST_BLOCK * BLOCK;
    const uint64_t descriptor[DESCRIPTOR_WORDS] = {
        start, start + (uint64_t)HEAP_BLOCKS * BLOCK, 0, 0, generation, 0, HEAP_BLOCKS};
    memcpy(fake->memory[FAKE_HEAP] + (size_t)FIRST_BLOCK * DESCRIPTOR_WORDS, descriptor,
           sizeof descriptor);
}

FakeProcess *fake_process_new(void)
{
    FakeProcess *fake = g_new0(FakeProcess, 1);
    fake->view = (ProcessView){fake, list_regions, read_memory, hold};
    fake->regions =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Region)), PARTS, FAKE_PART_COUNT);
    for (FakePart part = 0; part < FAKE_PART_COUNT; part++) {
        fake->memory[part] = g_malloc0(PARTS[part].end - PARTS[part].start);
    }
    g_array_index(fake->regions, Region, FAKE_CODE).file = (Bytes){
        (const uint8_t *)fake->memory[FAKE_CODE], PARTS[FAKE_CODE].end - PARTS[FAKE_CODE].start};
    fake->used[FAKE_HEAP] = FIRST_BLOCK * BLOCK / WORD;
    fake->nil = allocate(fake, FAKE_DATA, 1);
    *fake_word(fake, fake->nil) =
        fake_info(fake, CLOSURE_CONSTR_NOCAF, 0, 0, "ghc-prim:GHC.Types.[]");
    add_stable_table(fake);
    add_thread(fake);
    describe_heap(fake);
    return fake;
}

void fake_process_free(FakeProcess *fake)
{
    for (FakePart part = 0; part < FAKE_PART_COUNT; part++) {
        g_free(fake->memory[part]);
    }
    g_array_unref(fake->regions);
    g_free(fake);
}
