#include "profile/identities.h"

#include <string.h>

typedef struct {
    const char *data;
    uint32_t size;
    uint32_t hash;
    uint32_t follower;
    IdentityKind kind;
} Identity;

struct Identities {
    GStringChunk *pool;
    Identity *all;
    uint32_t count;
    uint32_t last;
    uint32_t *slots; /* open addressing, at most a quarter full: 1 + a number, or 0 */
    uint32_t slot_count;
};

static void resize(Identities *identities, uint32_t slot_count)
{
    g_free(identities->slots);
    identities->slots = g_new0(uint32_t, slot_count);
    identities->slot_count = slot_count;
    identities->all = g_renew(Identity, identities->all, slot_count / 4);
    for (uint32_t number = 0; number < identities->count; number++) {
        uint32_t slot = identities->all[number].hash & (slot_count - 1);
        while (identities->slots[slot] != 0) {
            slot = (slot + 1) & (slot_count - 1);
        }
        identities->slots[slot] = number + 1;
    }
}

Identities *identities_new(void)
{
    Identities *identities = g_new0(Identities, 1);
    identities->pool = g_string_chunk_new(16384);
    resize(identities, 256);
    return identities;
}

void identities_free(Identities *identities)
{
    g_string_chunk_free(identities->pool);
    g_free(identities->all);
    g_free(identities->slots);
    g_free(identities);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static uint64_t word_at(const uint8_t *data)
{
    uint64_t word = 0;
    memcpy(&word, data, sizeof word);
    return word;
}

static uint32_t hash_bytes(Bytes bytes)
{
    uint64_t hash = bytes.size;
    if (bytes.size < 8) {
        for (size_t i = 0; i < bytes.size; i++) {
            hash = hash << 8 | bytes.data[i];
        }
        return (uint32_t)mix(mix(hash, 0), 0);
    }
    for (size_t i = 0; i + 8 < bytes.size; i += 8) {
        hash = mix(hash, word_at(bytes.data + i));
    }
    return (uint32_t)mix(mix(hash, word_at(bytes.data + bytes.size - 8)), 0);
}

static bool matches(const Identity *identity, IdentityKind kind, Bytes bytes)
{
    return identity->size == bytes.size && identity->kind == kind &&
           memcmp(identity->data, bytes.data, bytes.size) == 0;
}

static uint32_t find_or_add(Identities *identities, IdentityKind kind, Bytes bytes)
{
    if (identities->count == identities->slot_count / 4) {
        resize(identities, 2 * identities->slot_count);
    }
    const uint32_t hash = hash_bytes(bytes);
    const uint32_t mask = identities->slot_count - 1;
    uint32_t slot = hash & mask;
    for (; identities->slots[slot] != 0; slot = (slot + 1) & mask) {
        const uint32_t number = identities->slots[slot] - 1;
        if (identities->all[number].hash == hash &&
            matches(&identities->all[number], kind, bytes)) {
            return number;
        }
    }
    const char *copy =
        g_string_chunk_insert_len(identities->pool, (const char *)bytes.data, (gssize)bytes.size);
    identities->all[identities->count] = (Identity){copy, (uint32_t)bytes.size, hash, 0, kind};
    identities->slots[slot] = ++identities->count;
    return identities->count - 1;
}

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes)
{
    uint32_t number = identities->count > 0 ? identities->all[identities->last].follower : 0;
    if (identities->count == 0 || !matches(&identities->all[number], kind, bytes)) {
        number = find_or_add(identities, kind, bytes);
        identities->all[identities->last].follower = number;
    }
    identities->last = number;
    return number;
}

uint32_t identities_count(const Identities *identities)
{
    return identities->count;
}

Bytes identities_bytes(const Identities *identities, uint32_t number)
{
    return (Bytes){(const uint8_t *)identities->all[number].data, identities->all[number].size};
}

IdentityKind identities_kind(const Identities *identities, uint32_t number)
{
    return identities->all[number].kind;
}
