#include "profile/store/identities.h"

#include "base/slab.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), SLOTS_PER_IDENTITY = 16 };

/* The first and last words are the whole of a short string, so most lookups never touch `data`. */
typedef struct {
    uint64_t first, last;
    uint64_t shape; /* twice the size, plus the kind */
    const uint8_t *data;
} Identity;

struct Identities {
    GStringChunk *pool;
    Identity *all;
    uint32_t count;
    uint32_t *slots; /* 1 + a number, or 0; open addressing, sparse so a second probe is rare */
    uint32_t slot_count;
};

static inline uint64_t word_at(const uint8_t *data)
{
    uint64_t word = 0;
    memcpy(&word, data, sizeof word);
    return word;
}

static inline Identity describe(IdentityKind kind, Bytes bytes)
{
    Identity identity = {0, 0, 2 * bytes.size + kind, bytes.data};
    if (bytes.size >= WORD) {
        identity.first = word_at(bytes.data);
        identity.last = word_at(bytes.data + bytes.size - WORD);
        return identity;
    }
    for (size_t i = 0; i < bytes.size; i++) {
        identity.first = identity.first << 8 | bytes.data[i];
    }
    return identity;
}

static inline uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static inline uint32_t hash_of(const Identity *identity)
{
    uint64_t hash = mix(identity->shape, identity->first);
    for (size_t at = WORD; at + WORD < identity->shape / 2; at += WORD) {
        hash = mix(hash, word_at(identity->data + at));
    }
    return (uint32_t)mix(mix(hash, identity->last), 0);
}

static inline bool same(const Identity *one, const Identity *other)
{
    return one->first == other->first && one->last == other->last && one->shape == other->shape &&
           (one->shape / 4 < WORD || memcmp(one->data, other->data, one->shape / 2) == 0);
}

/* The slot that holds `wanted`, or the empty one where it belongs. */
static inline uint32_t *slot_for(const Identities *identities, const Identity *wanted)
{
    const uint32_t mask = identities->slot_count - 1;
    uint32_t slot = hash_of(wanted) & mask;
    while (identities->slots[slot] != 0 &&
           !same(&identities->all[identities->slots[slot] - 1], wanted)) {
        slot = (slot + 1) & mask;
    }
    return &identities->slots[slot];
}

static void resize(Identities *identities, uint32_t slot_count)
{
    g_free(identities->slots);
    identities->slots = zeros_touched(slot_count, sizeof(uint32_t));
    identities->slot_count = slot_count;
    identities->all = g_renew(Identity, identities->all, slot_count / SLOTS_PER_IDENTITY);
    for (uint32_t number = 0; number < identities->count; number++) {
        *slot_for(identities, &identities->all[number]) = number + 1;
    }
}

Identities *identities_new(void)
{
    Identities *identities = g_new0(Identities, 1);
    identities->pool = g_string_chunk_new(16384);
    resize(identities, 1024);
    return identities;
}

void identities_clear(Identities *identities)
{
    g_string_chunk_clear(identities->pool);
    memset(identities->slots, 0, identities->slot_count * sizeof *identities->slots);
    identities->count = 0;
}

void identities_free(Identities *identities)
{
    g_string_chunk_free(identities->pool);
    g_free(identities->all);

    g_free(identities->slots);
    g_free(identities);
}

__attribute__((noinline)) static uint32_t add(Identities *identities, IdentityKind kind,
                                              Bytes bytes)
{
    if (identities->count == identities->slot_count / SLOTS_PER_IDENTITY) {
        resize(identities, 2 * identities->slot_count);
    }
    bytes.data = (const uint8_t *)g_string_chunk_insert_len(
        identities->pool, (const char *)bytes.data, (gssize)bytes.size);
    const uint32_t number = identities->count++;
    identities->all[number] = describe(kind, bytes);

    *slot_for(identities, &identities->all[number]) = number + 1;
    return number;
}

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes)
{
    const Identity wanted = describe(kind, bytes);
    const uint32_t found = *slot_for(identities, &wanted);
    return found != 0 ? found - 1 : add(identities, kind, bytes);
}

size_t identities_find(const Identities *identities, IdentityKind kind, const Bytes *wanted,
                       Entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Identity identity = describe(kind, wanted[i]);
        const uint32_t found = *slot_for(identities, &identity);
        if (found == 0) {
            return i;
        }
        entries[i].band = found - 1;
    }
    return count;
}

uint32_t identities_count(const Identities *identities)
{
    return identities->count;
}

Bytes identities_bytes(const Identities *identities, uint32_t number)
{
    return (Bytes){identities->all[number].data, identities->all[number].shape / 2};
}

IdentityKind identities_kind(const Identities *identities, uint32_t number)
{
    return (IdentityKind)(identities->all[number].shape % 2);
}
