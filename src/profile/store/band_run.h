/* A run of bands as a parser has found them. It is much quicker to add than the same bands one at a
 * time. */
#pragma once

#include "base/limits.h"
#include "profile/store/identities.h"
#include "profile/store/lane.h"

enum { BAND_RUN = 128 };

typedef struct {
    IdentityKind kind;
    size_t count;
    uint64_t total; /* of the values */
    Bytes unknown; /* the identity of the last, if that is IDENTITY_UNKNOWN; the others are known */
    Entry entries[BAND_RUN];
} BandRun;

/* A parser ends a run before a value this large, so that its total cannot wrap. */
#define RUN_VALUE_LIMIT (LIMIT_TOTAL / BAND_RUN)

static inline bool run_ends_unknown(const BandRun *run)
{
    return run->count > 0 && run->entries[run->count - 1].band == IDENTITY_UNKNOWN;
}
