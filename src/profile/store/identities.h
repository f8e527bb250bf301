/* Numbers the distinct byte strings that identify bands, from 0 in order of appearance. This is
 * the innermost loop of a wide profile. */
#pragma once

#include "base/text.h"

#include <string.h>

typedef enum {
    IDENTITY_LABEL,
    IDENTITY_STACK, /* big-endian 32-bit cost-centre ids, innermost first */
} IdentityKind;

typedef struct Identities Identities;

Identities *identities_new(void);
/* Forgets all the strings, and keeps the room. */
void identities_clear(Identities *identities);
void identities_free(Identities *identities);

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes);

uint32_t identities_count(const Identities *identities);
Bytes identities_bytes(const Identities *identities, uint32_t number);
IdentityKind identities_kind(const Identities *identities, uint32_t number);

/* The rest is here so that identities_find can be inlined into a parser's loop. A parser waits for
 * each record's length, and the lookups fill that time. */

enum { IDENTITY_WORD = sizeof(uint64_t) };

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

static inline uint64_t identity_word(const uint8_t *data)
{
    uint64_t word = 0;
    memcpy(&word, data, sizeof word);
    return word;
}

static inline Identity identity_of(IdentityKind kind, Bytes bytes)
{
    Identity identity = {0, 0, 2 * bytes.size + kind, bytes.data};
    if (bytes.size >= IDENTITY_WORD) {
        identity.first = identity_word(bytes.data);
        identity.last = identity_word(bytes.data + bytes.size - IDENTITY_WORD);
        return identity;
    }
    for (size_t i = 0; i < bytes.size; i++) {
        identity.first = identity.first << 8 | bytes.data[i];
    }
    return identity;
}

static inline uint64_t identity_mix(uint64_t hash)
{
    hash *= UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

/* The two ends are multiplied side by side, since every lookup waits for this. */
static inline uint32_t identity_hash(const Identity *identity)
{
    uint64_t first = identity->first + identity->shape;
    for (size_t at = IDENTITY_WORD; at + IDENTITY_WORD < identity->shape / 2; at += IDENTITY_WORD) {
        first = identity_mix(first) ^ identity_word(identity->data + at);
    }
    const uint64_t last = identity->last ^ identity->last >> 29;
    const uint64_t sum =
        (first ^ first >> 29) * UINT64_C(0x9E3779B97F4A7C15) + last * UINT64_C(0xC2B2AE3D27D4EB4F);
    return (uint32_t)(sum >> 32);
}

static inline bool identity_equals(const Identity *one, const Identity *other)
{
    return one->first == other->first && one->last == other->last && one->shape == other->shape &&
           (one->shape / 4 < IDENTITY_WORD || memcmp(one->data, other->data, one->shape / 2) == 0);
}

/* The slot that holds `wanted`, or the empty one where it belongs. */
static inline uint32_t *identities_slot(const Identities *identities, const Identity *wanted)
{
    const uint32_t mask = identities->slot_count - 1;
    uint32_t slot = identity_hash(wanted) & mask;
    while (identities->slots[slot] != 0 &&
           !identity_equals(&identities->all[identities->slots[slot] - 1], wanted)) {
        slot = (slot + 1) & mask;
    }
    return &identities->slots[slot];
}

#define IDENTITY_UNKNOWN UINT32_MAX

/* The string's number, or IDENTITY_UNKNOWN. */
static inline uint32_t identities_find(const Identities *identities, IdentityKind kind, Bytes bytes)
{
    const Identity wanted = identity_of(kind, bytes);
    return *identities_slot(identities, &wanted) - 1;
}
