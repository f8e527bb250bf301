#include "profile/store/row_code.h"

#include "profile/store/varint.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A row is a control byte for each entry, then for each the band's number if the control byte
 * cannot hold it, and the change in its value. Numbers are little-endian. */
enum {
    LENGTH_MASK = 7, /* the bytes of the change; 7 stands for 8 */
    IN_WORDS = 8,    /* the change counts eight bytes at a time */
    BAND_SHIFT = 4,

    BAND_AS_GUESSED = 0, /* the codes in between are steps up from the last band */
    BAND_IN_TWO_BYTES = 14,
    BAND_IN_THREE_BYTES = 15,
};

static const uint8_t BAND_BYTES[16] = {[BAND_IN_TWO_BYTES] = 2, [BAND_IN_THREE_BYTES] = 3};
static const uint8_t CHANGE_BYTES[8] = {0, 1, 2, 3, 4, 5, 6, 8};
static const uint64_t BYTE_MASKS[9] = {0,          0xFF,         0xFFFF,         0xFFFFFF,
                                       0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
                                       UINT64_MAX};

static inline uint8_t *put(uint8_t *at, uint64_t number, size_t bytes)
{
    number = GUINT64_TO_LE(number);
    memcpy(at, &number, sizeof number);
    return at + bytes;
}

static inline uint64_t get(const uint8_t **at, size_t bytes)
{
    uint64_t number = 0;
    memcpy(&number, *at, sizeof number);
    *at += bytes;
    return GUINT64_FROM_LE(number) & BYTE_MASKS[bytes];
}

/* `condition ? one : other`, in a form that compilers do not turn into a branch. */
static inline uint32_t pick(bool condition, uint32_t one, uint32_t other)
{
    return other ^ ((one ^ other) & (0 - (uint32_t)condition));
}

uint8_t *row_encode(uint8_t *code, const Entry *entries, size_t count, Guesses *guesses)
{
    uint64_t *const values = guesses->values;
    uint32_t *const followers = guesses->followers;
    uint32_t last = guesses->last_band;
    uint8_t *at = code + count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t band = entries[i].band;
        const uint32_t step = band - last;
        const uint32_t unguessed =
            pick(step - 1 < BAND_IN_TWO_BYTES - 1, step, BAND_IN_TWO_BYTES + (band > 0xFFFF));
        const uint32_t band_code = pick(followers[last] == band, BAND_AS_GUESSED, unguessed);

        const uint64_t value = entries[i].value;
        const bool in_words = ((value | values[band]) & 7) == 0;
        const uint64_t change =
            zigzag((value >> (3 * in_words)) - (values[band] >> (3 * in_words)));
        const uint32_t bits = 63 - (uint32_t)__builtin_clzll(2 * change + 1);
        const uint32_t length = MIN((bits + 7) / 8, (uint32_t)LENGTH_MASK);

        followers[last] = band;
        values[band] = value;
        last = band;
        code[i] = (uint8_t)(band_code << BAND_SHIFT | (uint32_t)in_words * IN_WORDS | length);
        at = put(put(at, band, BAND_BYTES[band_code]), change, CHANGE_BYTES[length]);
    }
    guesses->last_band = last;
    return at;
}

const uint8_t *row_decode(const uint8_t *code, Entry *entries, size_t count, Guesses *guesses)
{
    uint64_t *const values = guesses->values;
    uint32_t *const followers = guesses->followers;
    uint32_t last = guesses->last_band;
    const uint8_t *at = code + count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t control = code[i];
        const uint32_t band_code = control >> BAND_SHIFT;
        const uint32_t written = (uint32_t)get(&at, BAND_BYTES[band_code]);
        const uint32_t unguessed = pick(band_code < BAND_IN_TWO_BYTES, last + band_code, written);
        const uint32_t band = pick(band_code == BAND_AS_GUESSED, followers[last], unguessed);
        const uint64_t change = unzigzag(get(&at, CHANGE_BYTES[control & LENGTH_MASK]));
        followers[last] = band;
        values[band] += change << (3 * ((control & IN_WORDS) / IN_WORDS));
        entries[i] = (Entry){band, values[band]};
        last = band;
    }
    guesses->last_band = last;
    return at;
}
