#include "formats/eventlog/reader.h"

enum { LONG_EVENT_BYTES = 512, LOW_IDS = 16, NOT_LOW = 0xF };
/* The offset in a stop event of the low byte of the thread's status. */
enum { STATUS_AT = EVENT_HEAD_BYTES + 5 };

void sieve_prepare(Sieve *sieve, const Decoder *decoder)
{
    for (uint32_t id = 0; id < QUICK_IDS; id++) {
        const size_t bytes =
            table_lists(&sieve->table, id) ? EVENT_HEAD_BYTES + sieve->table.sizes[id] - 1 : 0;
        sieve->wanted[id] = decoder_wants(decoder, (uint16_t)id);
        /* Zeroed bytes read as events with id 0, and only their timestamps give them away. */
        const bool quick = (!sieve->wanted[id] || (id == EVENT_STOP_THREAD && bytes > STATUS_AT)) &&
                           id != 0 && id != EVENT_BLOCK_MARKER && bytes <= UINT8_MAX;
        sieve->skip[id] = quick ? (uint8_t)bytes : 0;
    }

    for (size_t id = LOW_IDS; id-- > 0;) {
        const unsigned payload = sieve->skip[id] - (unsigned)EVENT_HEAD_BYTES;
        sieve->low_payloads = sieve->low_payloads << 4 | MIN(payload, (unsigned)NOT_LOW);
    }
}

/* Skips unwanted events that begin before `limit`, and returns where it stopped. If `watching`, it
 * also stops at an event that finishes a thread. Nearly all of a large log passes through this
 * loop, and each step waits for the previous size, so the common ids' sizes are kept in a
 * register. */
static inline const uint8_t *skip_unwanted(const Reader *reader, const uint8_t *at,
                                           const uint8_t *limit, bool watching)
{
    const uint64_t low_payloads = reader->sieve->low_payloads;
    while (at < limit && at[0] == 0) {
        source_prefetch(at);
        const size_t id = at[1];
        const size_t payload = (low_payloads >> (4 * id % 64)) & NOT_LOW;
        if (watching &&
            G_UNLIKELY((id << 8 | at[STATUS_AT]) == (EVENT_STOP_THREAD << 8 | THREAD_FINISHED))) {
            break;
        }
        if (G_LIKELY(id < LOW_IDS && payload != NOT_LOW)) {
            at += EVENT_HEAD_BYTES;
            at += payload;
        } else if (reader->sieve->skip[id] != 0) {
            at += reader->sieve->skip[id];
        } else {
            break;
        }
    }
    return at;
}

static inline bool is_of_census(uint16_t id)
{
    return id >= EVENT_SAMPLE_BEGIN && id <= EVENT_BIOGRAPHY_BEGIN;
}

/* True if a plausible event follows `event`; if none does, the damage may begin inside `event`.
 * Always true for census events, since a census is kept only once it is whole. */
static inline bool is_vouched_for(const Reader *reader, const Event *event, Bytes from_event)
{
    if (is_of_census(event->id)) {
        return true;
    }
    const Bytes after = {from_event.data + event->size, from_event.size - event->size};
    if (after.size < EVENT_HEAD_BYTES ||
        (event->size > LONG_EVENT_BYTES &&
         recovery_hides_events(&reader->sieve->table, event->payload, &reader->block))) {
        return false;
    }
    const uint16_t id = load_u16(after.data);
    return (table_lists(&reader->sieve->table, id) &&
            block_allows(&reader->block, load_u64(after.data + 2))) ||
           id == EVENT_BLOCK_MARKER || id == EVENT_END_OF_DATA || framing_at_header(after);
}

/* True for an event that skip_unwanted would pass, were it not for the end of the window. */
static inline bool is_skipped(const Reader *reader, const Event *event, Bytes from_event,
                              uint64_t offset)
{
    return reader->block.capability != GLOBAL_CAPABILITY && event->id < QUICK_IDS &&
           reader->sieve->skip[event->id] != 0 && offset + UINT8_MAX < reader->block.end &&
           !(reader->sieve->wanted[event->id] && from_event.data[STATUS_AT] == THREAD_FINISHED);
}

static inline bool is_band(const Sieve *sieve, uint16_t id)
{
    return (id == EVENT_SAMPLE_STRING || id == EVENT_SAMPLE_COST_CENTRE) &&
           table_lists(&sieve->table, id) && sieve->table.sizes[id] - 1 == SIZE_VARIABLE;
}

/* As decoder_take_bands, but for a batch. */
static size_t collect_bands(Reader *reader, Bytes bytes, uint64_t offset)
{
    BandEvents events;
    band_events_parse(bytes, batch_identities(reader->batch), reader->block.earliest,
                      reader->block.latest, &events);
    if (!batch_add_bands(reader->batch, offset, &events.run)) {
        return 0;
    }
    batch_note_times(reader->batch, events.earliest,
                     band_event_time(&events, events.run.count - 1));
    return (size_t)(events.starts[events.run.count] - bytes.data);
}

static bool collect_event(Reader *reader, const Event *event, const uint8_t *start, uint64_t offset)
{
    const Bytes bytes = {start, event->size};
    if (event->id == EVENT_SAMPLE_STRING || event->id == EVENT_SAMPLE_COST_CENTRE) {
        return is_band(reader->sieve, event->id) && collect_bands(reader, bytes, offset) > 0;
    }
    batch_add_record(reader->batch, offset, bytes,
                     event->id == EVENT_SAMPLE_END ? RECORD_ENDS_CENSUS : RECORD_OTHER);
    if (event->id == EVENT_SAMPLE_BEGIN || event->id == EVENT_BIOGRAPHY_BEGIN) {
        batch_begin_census(reader->batch);
    }
    return true;
}

/* The event lies at `start` in the window, and at `offset` in the log. */
static inline bool take_event(Reader *reader, const Event *event, const uint8_t *start,
                              uint64_t offset)
{
    if (!block_allows(&reader->block, event->time)) {
        return false;
    }
    if (event->id >= QUICK_IDS || !reader->sieve->wanted[event->id]) {
        return true;
    }
    return reader->batch != NULL ? collect_event(reader, event, start, offset)
                                 : decoder_event(reader->decoder, event);
}

/* Adds consecutive band events in bulk, and returns the position after them. They are nearly all of
 * a log with many bands. */
static inline const uint8_t *take_bands(Reader *reader, const uint8_t *at, const uint8_t *end,
                                        uint64_t end_offset)
{
    for (size_t taken = 1; taken > 0 && end - at >= 2 && is_band(reader->sieve, load_u16(at));
         at += taken) {
        const Bytes rest = {at, (size_t)(end - at)};
        taken = reader->batch != NULL
                    ? collect_bands(reader, rest, end_offset - rest.size)
                    : decoder_take_bands(reader->decoder, rest, reader->block.earliest,
                                         reader->block.latest);
    }
    return at;
}

/* Reads the events that lie wholly inside both the window and the block. The global buffer is
 * where a race corrupts logs, so every timestamp in it is checked. */
static void read_plain_events(Reader *reader)
{
    const Bytes window = source_peek(reader->source, 1);
    const Block *block = &reader->block;
    const uint64_t offset = source_offset(reader->source);
    const size_t size = MIN(window.size, block->end - MIN(block->end, offset));
    const uint8_t *const end = window.data + size;
    const bool skipping = block->capability != GLOBAL_CAPABILITY && size > UINT8_MAX;
    const uint8_t *at = window.data;
    for (Event event;; at += event.size) {
        if (skipping) {
            at = reader->sieve->wanted[EVENT_STOP_THREAD]
                     ? skip_unwanted(reader, at, end - UINT8_MAX, true)
                     : skip_unwanted(reader, at, end - UINT8_MAX, false);
        }
        at = take_bands(reader, at, end, offset + size);
        const Bytes rest = {at, (size_t)(end - at)};
        const uint64_t here = offset + size - rest.size;
        if (framing_parse_event(&reader->sieve->table, rest, &event) != PARSE_DONE ||
            event.id == EVENT_BLOCK_MARKER ||
            !(is_skipped(reader, &event, rest, here) ||
              (is_vouched_for(reader, &event, rest) && take_event(reader, &event, at, here)))) {
            break;
        }
    }
    source_skip(reader->source, (size_t)(at - window.data));
}

static bool is_end_at(Bytes bytes, size_t at)
{
    return bytes.size >= at + 2 && load_u16(bytes.data + at) == EVENT_END_OF_DATA;
}

/* Peeks just far enough to tell what comes next, since a live log may have no more yet. */
static Bytes peek_enough(Reader *reader)
{
    Bytes window = {0};
    for (Event event; source_peek_more(reader->source, &window);) {
        const Parse parse = framing_parse_event(&reader->sieve->table, window, &event);
        const bool whole = parse == PARSE_DONE;
        const bool overruns = !whole &&
                              source_offset(reader->source) + window.size >= reader->block.end &&
                              source_offset(reader->source) < reader->block.end;
        if (overruns || (parse == PARSE_INVALID && !bytes_begin(window, "hdrbhetb"))) {
            source_note(reader->source, LIVE_LOST);
        }
        if ((whole &&
             (event.id == EVENT_BLOCK_MARKER || is_of_census(event.id) ||
              window.size >= event.size + EVENT_HEAD_BYTES || is_end_at(window, event.size))) ||
            framing_at_header(window) || is_end_at(window, 0)) {
            break;
        }
    }
    source_note(reader->source, LIVE_READING);
    return window;
}

/* Reads whatever stopped read_plain_events, if that is an ordinary event. */
static Step read_exception(Reader *reader, Event *event)
{
    const uint64_t offset = source_offset(reader->source);
    const Bytes window = peek_enough(reader);
    reader_reach(reader, offset);
    if (framing_at_header(window)) {
        return STEP_HEADER;
    }
    if (is_end_at(window, 0)) {
        return STEP_CLOSE;
    }
    const Parse parse = framing_parse_event(&reader->sieve->table, window, event);
    if (parse != PARSE_DONE) {
        const bool at_end =
            window.size < SOURCE_MAX_PEEK && offset + window.size < reader->block.end;
        return parse == PARSE_NEEDS_MORE && at_end ? STEP_CUT : STEP_DAMAGE;
    }
    if (event->id == EVENT_BLOCK_MARKER) {
        return STEP_BLOCK;
    }
    const bool last = window.size < event->size + EVENT_HEAD_BYTES;
    if (!is_skipped(reader, event, window, offset) &&
        (offset + event->size > reader->block.end ||
         !(last || is_vouched_for(reader, event, window)) ||
         !take_event(reader, event, window.data, offset))) {
        return STEP_DAMAGE;
    }
    source_skip(reader->source, event->size);
    return STEP_ON;
}

Step reader_advance(Reader *reader, Event *marker)
{
    read_plain_events(reader);
    return read_exception(reader, marker);
}
