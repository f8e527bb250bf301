/* Takes one line of a .hp file apart. */
#pragma once

#include "base/text.h"
#include "base/units.h"

#include <string.h>

Bytes line_trim_end(Bytes text);

/* What follows `count` bytes and any blanks. */
Bytes line_after(Bytes text, size_t count);

/* The text without a byte-order mark or leading blanks. */
Bytes line_without_mark(Bytes text);

bool line_take_keyword(Bytes line, const char *keyword, Bytes *rest);
GString *line_unquoted(Bytes text);

/* Parses seconds, written with a decimal point or comma. */
bool line_parse_time(Bytes text, Nanos *time);

/* Splits a line into a label and the number that ends it; false if it has no such number. A number
 * far above LIMIT_TOTAL becomes UINT64_MAX. */
bool line_split_band(Bytes line, Bytes *label, uint64_t *value);

/* A fast line_split_band that handles only the usual line, which ends in a tab and at most seven
 * digits. It reads the digits as one word, since their count is unpredictable. */
static inline bool line_split_usual_band(Bytes line, Bytes *label, uint64_t *value)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word = 0;
    if (line.size < sizeof word) {
        return false;
    }
    memcpy(&word, line.data + line.size - sizeof word, sizeof word);
    word = GUINT64_FROM_LE(word) ^ (ones * '0');
    const uint64_t non_digits =
        (((word & (ones * 0x7F)) + ones * (0x80 - 10)) | word) & (ones * 0x80);
    const size_t digits = non_digits != 0 ? (size_t)__builtin_clzll(non_digits) / 8 : 0;
    if (digits == 0 || line.data[line.size - digits - 1] != '\t') {
        return false;
    }
    word &= UINT64_MAX << (64 - 8 * digits);
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *value = (word * 10000 + (word >> 32)) & UINT32_MAX;
    *label = (Bytes){line.data, line.size - digits - 1};
    return true;
}
