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
void identities_free(Identities *identities);

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes);

/* Sets the band of each entry, up to the first string that has no number yet; returns how many. No
 * lookup waits for the one before, which is quicker than guessing from the last census. */
size_t identities_find(const Identities *identities, IdentityKind kind, const Bytes *wanted,
                       Entry *entries, size_t count);

uint32_t identities_count(const Identities *identities);
Bytes identities_bytes(const Identities *identities, uint32_t number);
IdentityKind identities_kind(const Identities *identities, uint32_t number);
