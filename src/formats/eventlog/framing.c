#include "formats/eventlog/framing.h"

#include <string.h>

bool tables_are_equal(const EventTable *one, const EventTable *other)
{
    return one->count == other->count &&
           (one->count == 0 ||
            memcmp(one->sizes, other->sizes, one->count * sizeof *one->sizes) == 0);
}

bool framing_at_header(Bytes bytes)
{
    return bytes_start_with(bytes, "hdrbhetb");
}

static Parse parse_entries(Cursor *cursor, GArray *sizes)
{
    while (cursor_tag(cursor, "etb")) {
        const uint16_t id = cursor_u16(cursor);
        const uint16_t size = cursor_u16(cursor);
        cursor_bytes(cursor, cursor_u32(cursor)); /* description */
        cursor_bytes(cursor, cursor_u32(cursor)); /* extension */
        if (!cursor_tag(cursor, "ete") || id == EVENT_END_OF_DATA) {
            return cursor_left(cursor) < 4 ? PARSE_NEEDS_MORE : PARSE_INVALID;
        }
        g_array_set_size(sizes, MAX(sizes->len, id + 1U));
        g_array_index(sizes, uint32_t, id) = size + 1U;
    }
    if (cursor_tag(cursor, "hete") && cursor_tag(cursor, "hdre") && cursor_tag(cursor, "datb")) {
        return PARSE_DONE;
    }
    return cursor_left(cursor) < 4 ? PARSE_NEEDS_MORE : PARSE_INVALID;
}

bool framing_is_foreign_header(Bytes bytes)
{
    Cursor cursor = cursor_over(bytes);
    cursor_bytes(&cursor, strlen("hdrbhetb"));
    const bool begun = cursor_tag(&cursor, "etb");
    cursor_u16(&cursor);
    cursor_bytes(&cursor, cursor_u32(&cursor));
    cursor_u16(&cursor);
    return begun && cursor_tag(&cursor, "ete");
}

Parse framing_parse_header(Bytes bytes, EventTable *table, size_t *size)
{
    Cursor cursor = cursor_over(bytes);
    cursor_bytes(&cursor, strlen("hdrbhetb"));
    g_autoptr(GArray) sizes = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    const Parse result = parse_entries(&cursor, sizes);
    if (result == PARSE_DONE) {
        g_free(table->sizes);
        table->count = sizes->len;
        table->sizes = g_array_steal(sizes, NULL);
        *size = (size_t)(cursor.at - bytes.data);
    }
    return result;
}

/* Current GHCs declare one byte more than they write, and the 16-bit length wraps for long
 * strings. Any other excess is taken to be fields that a later GHC has added. */
Parse framing_measure_ipe(Bytes bytes, size_t declared, Event *event)
{
    Cursor cursor = cursor_over(bytes);
    cursor_bytes(&cursor, EVENT_HEAD_BYTES + 2);
    const uint8_t *payload = cursor.at;
    cursor_u64(&cursor);
    for (int i = 0; i < 6; i++) {
        cursor_string(&cursor);
    }
    if (cursor.overrun) {
        return PARSE_NEEDS_MORE;
    }
    const size_t written = (size_t)(cursor.at - payload);
    const bool exact = (uint16_t)(declared - written) <= 1;
    if (!exact && declared < written) {
        return PARSE_INVALID;
    }
    event->payload = (Bytes){payload, written};
    event->size = EVENT_HEAD_BYTES + 2 + (exact ? written : declared);
    return event->size <= bytes.size ? PARSE_DONE : PARSE_NEEDS_MORE;
}
