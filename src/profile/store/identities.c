#include "profile/store/identities.h"

#include "base/slab.h"

enum { SLOTS_PER_IDENTITY = 16 };

static void resize(Identities *identities, uint32_t slot_count)
{
    g_free(identities->slots);
    identities->slots = zeros_touched(slot_count, sizeof(uint32_t));
    identities->slot_count = slot_count;
    identities->all = g_renew(Identity, identities->all, slot_count / SLOTS_PER_IDENTITY);
    for (uint32_t number = 0; number < identities->count; number++) {
        *identities_slot(identities, &identities->all[number]) = number + 1;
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
    identities->all[number] = identity_of(kind, bytes);

    *identities_slot(identities, &identities->all[number]) = number + 1;
    return number;
}

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes)
{
    const uint32_t found = identities_find(identities, kind, bytes);
    return found != IDENTITY_UNKNOWN ? found : add(identities, kind, bytes);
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
