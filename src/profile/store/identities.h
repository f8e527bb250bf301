/* Numbers the distinct byte strings that identify bands, from 0 in order of appearance. This is
 * the innermost loop of a wide profile. */
#pragma once

#include "base/text.h"
#include "profile/store/lane.h"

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

/* Looks up each string and sets its entry's band, stopping at the first unknown one. Returns how
 * many it found. The lookups are independent, which beats predicting them from the last census. */
size_t identities_find(const Identities *identities, IdentityKind kind, const Bytes *wanted,
                       Entry *entries, size_t count);

uint32_t identities_count(const Identities *identities);
Bytes identities_bytes(const Identities *identities, uint32_t number);
IdentityKind identities_kind(const Identities *identities, uint32_t number);
