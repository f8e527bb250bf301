#include "formats/eventlog/recovery.h"

#include <string.h>

enum {
    RUN_EVENTS = 4, /* this many believable events in a row are not chance */
    MAX_BLOCK_BYTES = 1 << 30,
    HIDDEN_SEARCH_BYTES = 200,
    LOOK_AHEAD = SOURCE_MAX_PEEK / 2,
};

/* How far apart neighbouring events may be where no block bounds their times. */
#define MAX_STRIDE ((Nanos)(600 * NANOS_PER_SECOND))

bool block_parse(const Event *marker, uint64_t offset, Block *block)
{
    Cursor cursor = cursor_over(marker->payload);
    const uint32_t size = cursor_u32(&cursor);
    const Nanos closed = cursor_u64(&cursor);
    const uint16_t capability = cursor_u16(&cursor);
    if (cursor.overrun || size > MAX_BLOCK_BYTES || marker->time > LIMIT_TIME ||
        closed > LIMIT_TIME) {
        return false;
    }
    /* Some events are stamped a little before their block opens, so the lower bound only rules out
     * zeroed bytes. A block that was never closed has no size or end time. */
    *block = (Block){.end = size >= marker->size ? offset + size : NO_BLOCK.end,
                     .earliest = marker->time > 0 && closed > marker->time ? 1 : 0,
                     .latest = closed > marker->time ? closed : LIMIT_TIME,
                     .capability = capability};
    return true;
}

static bool at_last_bytes(Bytes bytes)
{
    return bytes.size == 2 && load_u16(bytes.data) == EVENT_END_OF_DATA;
}

/* Whether `bytes` begin with real events. Misaligned timestamps are zero, or wildly apart. */
static bool believable_run(const EventTable *table, Bytes bytes, Block block)
{
    Nanos last = 0;
    for (int i = 0; i < RUN_EVENTS; i++) {
        Event event;
        if (i > 0 && (at_last_bytes(bytes) || framing_at_header(bytes))) {
            return true;
        }
        if (framing_parse_event(table, bytes, &event) != PARSE_DONE || event.time == 0) {
            return false;
        }
        if (event.id == EVENT_BLOCK_MARKER) {
            if (!block_parse(&event, 0, &block) || block.latest == LIMIT_TIME) {
                return false;
            }
            event.time = 0;
        } else if (!block_allows(&block, event.time) ||
                   (last > 0 && MAX(last, event.time) - MIN(last, event.time) > MAX_STRIDE)) {
            return false;
        }
        last = event.time;
        bytes = (Bytes){bytes.data + event.size, bytes.size - event.size};
    }
    return true;
}

bool recovery_find_footing(Source *source, const EventTable *table, Block *block)
{
    for (Bytes bytes = source_peek(source, LOOK_AHEAD); bytes.size > 0;) {
        source_skip(source, 1);
        bytes = source_peek(source, LOOK_AHEAD);
        bytes.size = MIN(bytes.size, (size_t)LOOK_AHEAD); /* however the input was split */
        if (source_offset(source) >= block->end) {
            *block = NO_BLOCK;
        }
        if (framing_at_header(bytes) || at_last_bytes(bytes) ||
            believable_run(table, bytes, *block)) {
            return true;
        }
    }
    return false;
}

bool recovery_hides_events(const EventTable *table, Bytes payload, const Block *block)
{
    const bool bounded = block->latest < LIMIT_TIME && block->capability == GLOBAL_CAPABILITY;
    for (size_t at = 0; bounded && at < MIN(payload.size, (size_t)HIDDEN_SEARCH_BYTES); at++) {
        if (believable_run(table, (Bytes){payload.data + at, payload.size - at}, *block)) {
            return true;
        }
    }
    return false;
}

/* A text conversion always shows in the header, which holds a newline byte (event id 10) and sizes
 * of 0xFFFF. */
bool recovery_mangled_as_text(Bytes header)
{
    static const char NEWLINE_ID[] = "etb\0\0\r\n";
    header.size = MIN(header.size, (size_t)USUAL_HEADER_BYTES);
    return memmem(header.data, header.size, NEWLINE_ID, sizeof NEWLINE_ID - 1) != NULL ||
           memmem(header.data, header.size, "\0\0\0\r\n", 5) != NULL ||
           bytes_contain(header, "\xEF\xBF\xBD\xEF\xBF\xBD") || /* 0xFFFF, replaced as invalid */
           bytes_contain(header, "\xC3\xBF\xC3\xBF");           /* 0xFFFF, taken for Latin-1 */
}
