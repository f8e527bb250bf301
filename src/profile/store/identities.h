/* Numbers the distinct byte strings that identify bands, from 0 in order of appearance. This is
 * the innermost loop of a wide profile, so it first tries the one that came next last time. */
#pragma once

#include "base/text.h"

typedef enum {
    IDENTITY_LABEL,
    IDENTITY_STACK, /* big-endian 32-bit cost-centre ids, innermost first */
} IdentityKind;

typedef struct Identities Identities;

Identities *identities_new(void);
void identities_free(Identities *identities);

uint32_t identities_number(Identities *identities, IdentityKind kind, Bytes bytes);

uint32_t identities_count(const Identities *identities);
Bytes identities_bytes(const Identities *identities, uint32_t number);
IdentityKind identities_kind(const Identities *identities, uint32_t number);
