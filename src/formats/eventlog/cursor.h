/* Reads big-endian fields from a span of bytes. Reading past the end gives zeros and is
 * remembered, so a decoder checks once, after its last field. */
#pragma once

#include "base/text.h"

#include <string.h>

typedef struct {
    const uint8_t *at, *end;
    bool overrun;
} Cursor;

static inline uint16_t load_u16(const uint8_t *at)
{
    uint16_t value = 0;
    memcpy(&value, at, sizeof value);
    return GUINT16_FROM_BE(value);
}

static inline uint32_t load_u32(const uint8_t *at)
{
    uint32_t value = 0;
    memcpy(&value, at, sizeof value);
    return GUINT32_FROM_BE(value);
}

static inline uint64_t load_u64(const uint8_t *at)
{
    uint64_t value = 0;
    memcpy(&value, at, sizeof value);
    return GUINT64_FROM_BE(value);
}

static inline Cursor cursor_over(Bytes bytes)
{
    return (Cursor){bytes.data, bytes.data + bytes.size, false};
}

static inline size_t cursor_left(const Cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

static inline Bytes cursor_bytes(Cursor *cursor, size_t count)
{
    if (count > cursor_left(cursor)) {
        cursor->overrun = true;
        cursor->at = cursor->end;
        count = 0;
    }
    cursor->at += count;
    return (Bytes){cursor->at - count, count};
}

/* Consumes `size` bytes, at most 8, and returns them; zeros if too few are left. */
static inline const uint8_t *cursor_field(Cursor *cursor, size_t size)
{
    static const uint8_t ZEROS[8] = {0};
    const Bytes field = cursor_bytes(cursor, size);
    return field.size == size ? field.data : ZEROS;
}

static inline uint8_t cursor_u8(Cursor *cursor)
{
    return *cursor_field(cursor, 1);
}

static inline uint16_t cursor_u16(Cursor *cursor)
{
    return load_u16(cursor_field(cursor, 2));
}

static inline uint32_t cursor_u32(Cursor *cursor)
{
    return load_u32(cursor_field(cursor, 4));
}

static inline uint64_t cursor_u64(Cursor *cursor)
{
    return load_u64(cursor_field(cursor, 8));
}

static inline Bytes cursor_rest(Cursor *cursor)
{
    return cursor_bytes(cursor, cursor_left(cursor));
}

/* A string that ends in NUL, without the NUL. */
static inline Bytes cursor_string(Cursor *cursor)
{
    const uint8_t *nul = memchr(cursor->at, 0, cursor_left(cursor));
    Bytes string = cursor_bytes(cursor, nul != NULL ? (size_t)(nul - cursor->at) + 1 : SIZE_MAX);
    string.size -= string.size > 0 ? 1 : 0;
    return string;
}

/* Consumes `tag` if it comes next. */
static inline bool cursor_tag(Cursor *cursor, const char tag[4])
{
    const bool found = cursor_left(cursor) >= 4 && memcmp(cursor->at, tag, 4) == 0;
    cursor->at += found ? 4 : 0;
    return found;
}
