#include "output/png_deflate.h"

#include <libdeflate.h>
#include <stdbool.h>
#include <string.h>

enum { WINDOW = 32768, SHORTEST = 4, LONGEST = 258, HASH_BITS = 13, BLOCK_TOKENS = 40000 };
enum { END_OF_BLOCK = 256, LENGTH_SYMBOLS = 286, DISTANCE_SYMBOLS = 30, LONGEST_CODE = 15 };

/* A copy of so many bytes from so far back; or with no distance, the one byte `length`. */
typedef struct {
    uint16_t length, distance;
} Token;

typedef struct {
    GByteArray *out;
    uint64_t bits;
    unsigned count;
} BitWriter;

static inline void put_bits(BitWriter *writer, uint32_t value, unsigned count)
{
    writer->bits |= (uint64_t)value << writer->count;
    writer->count += count;
    if (writer->count >= 32) {
        const uint32_t word = GUINT32_TO_LE((uint32_t)writer->bits);
        g_byte_array_append(writer->out, (const uint8_t *)&word, sizeof word);
        writer->bits >>= 32;
        writer->count -= 32;
    }
}

/* A symbol, and the bits that follow it. */
typedef struct {
    uint32_t symbol, extra, extra_bits;
} Coded;

/* Both kinds of symbol keep so many of a number's leading bits, and spell out the rest. */
static Coded code_of(uint32_t number, unsigned leading)
{
    const uint32_t rest = 32 - (unsigned)__builtin_clz(number | 1U << (leading - 1)) - leading;
    return (Coded){(rest << (leading - 1)) + (number >> rest), number & ((1U << rest) - 1), rest};
}

static inline Coded length_code(Token token)
{
    if (token.distance == 0 || token.length == LONGEST) {
        return (Coded){token.distance == 0 ? token.length : LENGTH_SYMBOLS - 1, 0, 0};
    }
    Coded coded = code_of(token.length - 3U, 3);
    coded.symbol += END_OF_BLOCK + 1;
    return coded;
}

typedef struct {
    uint32_t uses[LENGTH_SYMBOLS];
    uint16_t codes[LENGTH_SYMBOLS];
    uint8_t lengths[LENGTH_SYMBOLS];
    size_t count;
} Alphabet;

/* Huffman's method: a tree is known by one of its symbols. Returns the longest length. */
static unsigned find_lengths(Alphabet *alphabet)
{
    uint32_t weights[LENGTH_SYMBOLS];
    size_t trees[LENGTH_SYMBOLS];
    unsigned longest = 0;
    for (size_t i = 0; i < alphabet->count; i++) {
        weights[i] = alphabet->uses[i];
        trees[i] = i;
        alphabet->lengths[i] = 0;
    }
    for (;;) {
        size_t least[2] = {SIZE_MAX, SIZE_MAX};
        for (size_t i = 0; i < alphabet->count; i++) {
            if (weights[i] > 0 && (least[1] == SIZE_MAX || weights[i] < weights[least[1]])) {
                const bool first = least[0] == SIZE_MAX || weights[i] < weights[least[0]];
                least[1] = first ? least[0] : i;
                least[0] = first ? i : least[0];
            }
        }
        if (least[1] == SIZE_MAX) {
            return longest;
        }
        weights[least[0]] += weights[least[1]];
        weights[least[1]] = 0;
        for (size_t i = 0; i < alphabet->count; i++) {
            trees[i] = trees[i] == least[1] ? least[0] : trees[i];
            alphabet->lengths[i] = (uint8_t)(alphabet->lengths[i] + (trees[i] == least[0]));
            longest = MAX(longest, alphabet->lengths[i]);
        }
    }
}

static uint16_t reversed(uint32_t code, unsigned length)
{
    uint32_t result = 0;
    for (unsigned bit = 0; bit < length; bit++) {
        result |= (code >> bit & 1) << (length - 1 - bit);
    }
    return (uint16_t)result;
}

/* A code must have two symbols, and flatter counts make a shallower tree. */
static void make_codes(Alphabet *alphabet)
{
    alphabet->uses[0]++;
    alphabet->uses[1]++;
    while (find_lengths(alphabet) > LONGEST_CODE) {
        for (size_t i = 0; i < alphabet->count; i++) {
            alphabet->uses[i] = (alphabet->uses[i] + 1) / 2;
        }
    }
    uint32_t next = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, next *= 2) {
        for (size_t i = 0; i < alphabet->count; i++) {
            alphabet->codes[i] =
                alphabet->lengths[i] == length ? reversed(next++, length) : alphabet->codes[i];
        }
    }
}

/* The lengths of the two codes are themselves coded, here in four bits each. */
static void put_block_header(BitWriter *writer, const Alphabet alphabets[2], bool last)
{
    enum { DYNAMIC = 2, LENGTH_CODES = 19, REPEAT_CODES = 3 };
    put_bits(writer, DYNAMIC << 1 | last, 3);
    put_bits(writer, LENGTH_SYMBOLS - 257, 5);
    put_bits(writer, DISTANCE_SYMBOLS - 1, 5);
    put_bits(writer, LENGTH_CODES - 4, 4);
    for (unsigned i = 0; i < LENGTH_CODES; i++) {
        put_bits(writer, i < REPEAT_CODES ? 0 : 4, 3);
    }
    for (const Alphabet *alphabet = alphabets; alphabet < alphabets + 2; alphabet++) {
        for (size_t i = 0; i < alphabet->count; i++) {
            put_bits(writer, reversed(alphabet->lengths[i], 4), 4);
        }
    }
}

static inline void put_coded(BitWriter *writer, const Alphabet *alphabet, Coded coded)
{
    const unsigned length = alphabet->lengths[coded.symbol];
    put_bits(writer, alphabet->codes[coded.symbol] | coded.extra << length,
             length + coded.extra_bits);
}

static void put_block(BitWriter *writer, const Token *tokens, size_t count, bool last)
{
    Alphabet alphabets[2] = {{.uses[END_OF_BLOCK] = 1, .count = LENGTH_SYMBOLS},
                             {.count = DISTANCE_SYMBOLS}};
    for (const Token *token = tokens; token < tokens + count; token++) {
        alphabets[0].uses[length_code(*token).symbol]++;
        if (token->distance > 0) {
            alphabets[1].uses[code_of(token->distance - 1U, 2).symbol]++;
        }
    }
    make_codes(&alphabets[0]);
    make_codes(&alphabets[1]);
    put_block_header(writer, alphabets, last);
    for (const Token *token = tokens; token < tokens + count; token++) {
        put_coded(writer, &alphabets[0], length_code(*token));
        if (token->distance > 0) {
            put_coded(writer, &alphabets[1], code_of(token->distance - 1U, 2));
        }
    }
    put_coded(writer, &alphabets[0], (Coded){END_OF_BLOCK, 0, 0});
}

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* There are at least a word's bytes after the longest match. */
static size_t match_length(const uint8_t *here, size_t distance)
{
    for (size_t length = 0; length < LONGEST; length += sizeof(uint64_t)) {
        const uint64_t difference = word_at(here + length) ^ word_at(here + length - distance);
        if (difference != 0) {
            return MIN(length + (size_t)__builtin_ctzll(difference) / 8, (size_t)LONGEST);
        }
    }
    return LONGEST;
}

/* Beside those two neighbours, it tries where the same bytes last began a token: a repeated glyph.
 */
static Token token_at(const ImageRows *rows, size_t at, uint32_t *last_seen)
{
    const uint8_t *here = rows->bytes + at;
    Token best = {*here, 0};
    if (rows->size - at < LONGEST + sizeof(uint64_t)) {
        return best;
    }
    uint32_t *seen =
        &last_seen[(word_at(here) << 16) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - HASH_BITS)];
    const size_t distances[] = {rows->pixel_bytes, rows->row_bytes, at - *seen};
    size_t longest = SHORTEST - 2;
    *seen = (uint32_t)at;
    for (size_t i = 0; i < G_N_ELEMENTS(distances) && longest < LONGEST; i++) {
        const size_t length =
            distances[i] - 1 < MIN(at, (size_t)WINDOW) ? match_length(here, distances[i]) : 0;
        if (length > longest + (i > 0)) {
            best = (Token){(uint16_t)length, (uint16_t)distances[i]};
            longest = length;
        }
    }
    return best;
}

GByteArray *png_deflate(ImageRows rows)
{
    enum { ZLIB_HEADER = 0x0178 };
    g_autofree uint32_t *last_seen = g_new0(uint32_t, 1U << HASH_BITS);
    g_autofree Token *tokens = g_new(Token, BLOCK_TOKENS);
    BitWriter writer = {g_byte_array_new(), ZLIB_HEADER, 16};
    for (size_t at = 0; at < rows.size;) {
        size_t count = 0;
        for (; count < BLOCK_TOKENS && at < rows.size; count++) {
            tokens[count] = token_at(&rows, at, last_seen);
            at += tokens[count].distance > 0 ? tokens[count].length : 1;
        }
        put_block(&writer, tokens, count, at == rows.size);
    }
    const uint64_t rest = GUINT64_TO_LE(writer.bits);
    const uint32_t checksum = GUINT32_TO_BE(libdeflate_adler32(1, rows.bytes, rows.size));
    g_byte_array_append(writer.out, (const uint8_t *)&rest, (writer.count + 7) / 8);
    return g_byte_array_append(writer.out, (const uint8_t *)&checksum, sizeof checksum);
}
