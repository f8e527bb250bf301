#include "formats/hp/hp_line.h"

#include <string.h>

#include "base/limits.h"

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

Bytes line_trim_end(Bytes text)
{
    while (text.size > 0 && is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

Bytes line_after(Bytes text, size_t count)
{
    while (count < text.size && is_blank(text.data[count])) {
        count++;
    }
    return (Bytes){text.data + count, text.size - count};
}

Bytes line_without_mark(Bytes text)
{
    return line_after(bytes_without_byte_order_mark(text), 0);
}

bool line_take_keyword(Bytes line, const char *keyword, Bytes *rest)
{
    const size_t length = strlen(keyword);
    if (!bytes_start_with(line, keyword) || (line.size > length && !is_blank(line.data[length]))) {
        return false;
    }
    *rest = line_after(line, length);
    return true;
}

bool line_parse_time(Bytes text, Nanos *time)
{
    char digits[64] = "";
    if (text.size >= sizeof digits) {
        return false;
    }
    memcpy(digits, text.data, text.size);
    double seconds = 0;
    const bool negative = digits[0] == '-';
    const char *rest = parse_number(g_strdelimit(digits + negative, ",", '.'), &seconds);
    if (rest == NULL || *rest != '\0' ||
        seconds * NANOS_PER_SECOND > (negative ? NANOS_PER_SECOND : (double)LIMIT_TIME)) {
        return false;
    }
    *time = negative ? 0 : (Nanos)(seconds * NANOS_PER_SECOND + 0.5);
    return true;
}

/* "END_SAMPLE 2" has the shape of a band, but no Haskell name is that keyword. */
static bool is_sample_keyword(Bytes label)
{
    return (label.size == strlen("END_SAMPLE") && bytes_start_with(label, "END_SAMPLE")) ||
           (label.size == strlen("BEGIN_SAMPLE") && bytes_start_with(label, "BEGIN_SAMPLE"));
}

static bool split_number(Bytes line, Bytes *label, uint64_t *value)
{
    size_t start = line.size;
    while (start > 0 && (uint8_t)(line.data[start - 1] - '0') < 10) {
        start--;
    }
    if (start == line.size || start == 0 || !is_blank(line.data[start - 1])) {
        return false;
    }
    *value = 0;
    for (size_t i = start; i < line.size; i++) {
        *value = *value > LIMIT_TOTAL ? UINT64_MAX : *value * 10 + (uint8_t)(line.data[i] - '0');
    }
    *label = (Bytes){line.data, start - 1};
    if (line.data[start - 1] != '\t') {
        *label = line_after(line_trim_end(*label), 0);
    }
    return true;
}

/* GHC doubles a quote inside the string, but older ones escape nothing at all. */
GString *line_unquoted(Bytes text)
{
    const size_t open = text.size > 0 && text.data[0] == '"' ? 1 : 0;
    const size_t close = text.size > open && text.data[text.size - 1] == '"' ? 1 : 0;
    GString *plain =
        g_string_new_len((const char *)text.data + open, (gssize)(text.size - open - close));
    g_string_replace(plain, "\"\"", "\"", 0);
    return plain;
}

bool line_split_band(Bytes line, Bytes *label, uint64_t *value)
{
    return split_number(line, label, value) && !is_sample_keyword(*label);
}

/* A fast line_split_band that handles only the usual line, which ends in a tab and at most seven
 * digits. It reads the digits as one word, since their count is unpredictable. */
static inline bool split_usual_band(Bytes line, Bytes *label, uint64_t *value)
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

void band_lines_parse(Bytes text, const Identities *known, BandLines *lines)
{
    const Identities table = *known; /* a copy, which the stores below cannot be taken to change */
    const uint8_t *const end = text.data + text.size;
    const uint8_t *at = text.data;
    size_t count = 0;
    uint64_t total = 0;
    lines->starts[0] = at;
    for (uint32_t band = 0; count < BAND_RUN && band != IDENTITY_UNKNOWN;
         lines->starts[++count] = at) {
        const uint8_t *newline = memchr(at, '\n', (size_t)(end - at));
        Bytes label;
        uint64_t value = 0;
        if (newline == NULL ||
            !split_usual_band(
                (Bytes){at, (size_t)(newline - at) - (newline > at && newline[-1] == '\r')}, &label,
                &value)) {
            break;
        }
        band = identities_find(&table, IDENTITY_LABEL, label);
        if (band == IDENTITY_UNKNOWN) {
            if (is_sample_keyword(label) || memchr(label.data, 0, label.size) != NULL ||
                label.size > LIMIT_LABEL_BYTES) {
                break;
            }
            lines->run.unknown = label;
        }
        lines->run.entries[count] = (Entry){band, value};
        total += value;
        at = newline + 1;
    }
    lines->run.kind = IDENTITY_LABEL;
    lines->run.count = count;
    lines->run.total = total;
}
