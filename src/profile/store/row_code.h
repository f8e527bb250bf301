/* The compact form of a row of samples.
 *
 * Successive censuses list nearly the same bands in nearly the same order with nearly the same
 * values, so an entry is stored as its difference from that guess, mostly in one to three bytes.
 * Which entries differ follows no pattern, so neither direction branches on it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t band;
    uint64_t value;
} Entry;

/* What writer and reader both remember, by band. Both start from zeros. */
typedef struct {
    uint64_t *values;
    uint32_t *followers; /* the band that came next last time */
    uint32_t last_band;
} Guesses;

enum {
    ROW_CODE_MAX_ENTRY = 12, /* bytes */
    ROW_CODE_SLACK = 8,      /* bytes past the end that either direction may touch */
};

/* Bands are below 2^24 and values at most 2^60. Both return the end of the code. */
uint8_t *row_encode(uint8_t *code, const Entry *entries, size_t count, Guesses *guesses);
const uint8_t *row_decode(const uint8_t *code, Entry *entries, size_t count, Guesses *guesses);
