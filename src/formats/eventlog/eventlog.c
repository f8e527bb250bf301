#include "formats/eventlog/eventlog.h"

#include "formats/eventlog/events.h"
#include "formats/eventlog/recovery.h"

enum { LONG_EVENT_BYTES = 512, QUICK_IDS = 256, LOW_IDS = 16, NOT_LOW = 0xF };
/* The offset in a stop event of the low byte of the thread's status. */
enum { STATUS_AT = EVENT_HEAD_BYTES + 5 };

typedef enum { STEP_ON, STEP_DAMAGE, STEP_CUT, STEP_END } Step;

typedef struct {
    Source *source;
    Builder *builder;
    Decoder *decoder;
    EventTable table;
    bool wanted[QUICK_IDS];
    uint8_t skip[QUICK_IDS]; /* by id: the size of an event that can be skipped unread, or 0 */
    uint64_t low_payloads;   /* four bits for each low id: the payload to skip, or NOT_LOW */

    Block block;

    bool in_stream; /* between a header and its end marker */
    bool restarted_midway, lost_bytes;
    uint64_t gaps, first_gap, skipped_bytes;
} Reader;

/* In GHC 9.0 a restarted stream has a block marker in front of its header. */
static size_t header_offset(Bytes start)
{
    const bool marker =
        start.size > BLOCK_MARKER_BYTES && load_u16(start.data) == EVENT_BLOCK_MARKER;
    return marker ? BLOCK_MARKER_BYTES : 0;
}

Recognition eventlog_recognise(Bytes start)
{
    const size_t offset = header_offset(start);
    const Bytes header = {start.data + offset, start.size - offset};
    if (bytes_start_with(header, "hdrb")) {
        return RECOGNISED;
    }
    const bool in_marker = start.size >= 2 && start.size <= BLOCK_MARKER_BYTES &&
                           load_u16(start.data) == EVENT_BLOCK_MARKER;
    return in_marker || bytes_begin(header, "hdrb") ? RECOGNISED_SO_FAR : NOT_RECOGNISED;
}

static Parse read_header(Reader *reader)
{
    size_t size = 0;
    Parse parse = PARSE_NEEDS_MORE;
    Bytes window = {0};
    while (parse == PARSE_NEEDS_MORE && source_peek_more(reader->source, &window)) {
        parse = framing_parse_header(window, &reader->table, &size);
    }
    if (parse != PARSE_DONE) {
        return parse;
    }
    source_skip(reader->source, size);
    decoder_begin_stream(reader->decoder, &reader->table);
    reader->block = NO_BLOCK;
    reader->in_stream = true;
    for (uint32_t id = 0; id < QUICK_IDS; id++) {
        const size_t bytes =
            table_lists(&reader->table, id) ? EVENT_HEAD_BYTES + reader->table.sizes[id] - 1 : 0;
        reader->wanted[id] = decoder_wants(reader->decoder, (uint16_t)id);
        /* Zeroed bytes read as events with id 0, and only their timestamps give them away. */
        const bool quick =
            (!reader->wanted[id] || (id == EVENT_STOP_THREAD && bytes > STATUS_AT)) && id != 0 &&
            id != EVENT_BLOCK_MARKER && bytes <= UINT8_MAX;
        reader->skip[id] = quick ? (uint8_t)bytes : 0;
    }

    for (size_t id = LOW_IDS; id-- > 0;) {
        const unsigned payload = reader->skip[id] - (unsigned)EVENT_HEAD_BYTES;
        reader->low_payloads = reader->low_payloads << 4 | MIN(payload, (unsigned)NOT_LOW);
    }
    return PARSE_DONE;
}

/* Skips unwanted events that begin before `limit`, and returns where it stopped. If `watching`, it
 * also stops at an event that finishes a thread. Nearly all of a large log passes through this
 * loop, and each step waits for the previous size, so the common ids' sizes are kept in a
 * register. */
static inline const uint8_t *skip_unwanted(const Reader *reader, const uint8_t *at,
                                           const uint8_t *limit, bool watching)
{
    const uint64_t low_payloads = reader->low_payloads;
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
        } else if (reader->skip[id] != 0) {
            at += reader->skip[id];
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
         recovery_hides_events(&reader->table, event->payload, &reader->block))) {
        return false;
    }
    const uint16_t id = load_u16(after.data);
    return (table_lists(&reader->table, id) &&
            block_allows(&reader->block, load_u64(after.data + 2))) ||
           id == EVENT_BLOCK_MARKER || id == EVENT_END_OF_DATA || framing_at_header(after);
}

static inline bool take_event(Reader *reader, const Event *event)
{
    return block_allows(&reader->block, event->time) &&
           (event->id >= QUICK_IDS || !reader->wanted[event->id] ||
            decoder_event(reader->decoder, event));
}

/* Adds consecutive band events in bulk, and returns the position after them. They are nearly all of
 * a log with many bands. */
static inline const uint8_t *take_bands(Reader *reader, const uint8_t *at, const uint8_t *end)
{
    for (size_t taken = 1; taken > 0 && end - at >= 2; at += taken) {
        const uint16_t id = load_u16(at);
        const bool band = (id == EVENT_SAMPLE_STRING || id == EVENT_SAMPLE_COST_CENTRE) &&
                          table_lists(&reader->table, id) &&
                          reader->table.sizes[id] - 1 == SIZE_VARIABLE;
        taken = band ? decoder_take_bands(reader->decoder, (Bytes){at, (size_t)(end - at)},
                                          reader->block.earliest, reader->block.latest)
                     : 0;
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
            at = reader->wanted[EVENT_STOP_THREAD]
                     ? skip_unwanted(reader, at, end - UINT8_MAX, true)
                     : skip_unwanted(reader, at, end - UINT8_MAX, false);
        }
        at = take_bands(reader, at, end);
        const Bytes rest = {at, (size_t)(end - at)};
        if (framing_parse_event(&reader->table, rest, &event) != PARSE_DONE ||
            event.id == EVENT_BLOCK_MARKER || !is_vouched_for(reader, &event, rest) ||
            !take_event(reader, &event)) {
            break;
        }
    }
    source_skip(reader->source, (size_t)(at - window.data));
}

static void note_gap(Reader *reader, uint64_t offset)
{
    if (reader->gaps++ == 0) {
        reader->first_gap = offset;
    }
    decoder_interrupt(reader->decoder);
}

/* A block that ends early has lost bytes, though it may not have shown where. */
static void note_short_block(Reader *reader)
{
    reader->lost_bytes = true;
    builder_distrust_slow_censuses(reader->builder);
    if (reader->gaps == 0) {
        note_gap(reader, source_offset(reader->source));
    } else {
        decoder_interrupt(reader->decoder);
    }
}

static Step enter_block(Reader *reader, const Event *marker)
{
    const uint64_t offset = source_offset(reader->source);
    Block block;
    if (!block_parse(marker, offset, &block)) {
        return STEP_DAMAGE;
    }
    if (reader->block.end != NO_BLOCK.end) {
        note_short_block(reader);
    }
    reader->block = block;
    decoder_begin_block(reader->decoder, block.capability, marker->time);
    source_skip(reader->source, marker->size);
    return STEP_ON;
}

/* Another stream may follow the end of this one; zeros are padding. */
static Step end_stream(Reader *reader)
{
    if (reader->block.end != NO_BLOCK.end &&
        source_offset(reader->source) + 2 < reader->block.end) {
        if (source_peek(reader->source, 3).size > 2) {
            return STEP_DAMAGE;
        }
        note_short_block(reader);
    }
    reader->in_stream = false;
    source_note(reader->source, LIVE_OVER);
    source_skip(reader->source, 2);
    decoder_end_stream(reader->decoder);
    reader->block = NO_BLOCK;
    for (Bytes next = source_peek(reader->source, BLOCK_MARKER_BYTES + 8); next.size > 0;
         next = source_peek(reader->source, BLOCK_MARKER_BYTES + 8)) {
        if (eventlog_recognise(next) == RECOGNISED) {
            return STEP_ON;
        }
        if (next.data[0] != 0) {
            return STEP_DAMAGE;
        }
        source_skip(reader->source, next.size > 8 && load_u64(next.data) == 0 ? 7 : 1);
    }
    return STEP_END;
}

static Step begin_next_stream(Reader *reader)
{
    reader->restarted_midway |= reader->in_stream;
    if (reader->in_stream && reader->gaps == 0) {
        note_gap(reader, source_offset(reader->source));
    }
    return read_header(reader) == PARSE_DONE ? STEP_ON : STEP_DAMAGE;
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
        const Parse parse = framing_parse_event(&reader->table, window, &event);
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

/* Reads whatever stopped read_plain_events. */
static Step read_exception(Reader *reader)
{
    const uint64_t offset = source_offset(reader->source);
    const Bytes window = peek_enough(reader);
    if (offset >= reader->block.end) {
        reader->block = NO_BLOCK;
    }
    if (framing_at_header(window)) {
        return begin_next_stream(reader);
    }
    if (is_end_at(window, 0)) {
        return end_stream(reader);
    }
    Event event;
    const Parse parse = framing_parse_event(&reader->table, window, &event);
    if (parse != PARSE_DONE) {
        const bool at_end =
            window.size < SOURCE_MAX_PEEK && offset + window.size < reader->block.end;
        return parse == PARSE_NEEDS_MORE && at_end ? STEP_CUT : STEP_DAMAGE;
    }
    if (event.id == EVENT_BLOCK_MARKER) {
        return enter_block(reader, &event);
    }
    const bool last = window.size < event.size + EVENT_HEAD_BYTES;
    if (offset + event.size > reader->block.end ||
        !(last || is_vouched_for(reader, &event, window)) || !take_event(reader, &event)) {
        return STEP_DAMAGE;
    }
    source_skip(reader->source, event.size);
    return STEP_ON;
}

/* Skips to the next believable events. If any are found, a STEP_CUT counts as damage. */
static Step skip_damage(Reader *reader, Step step)
{
    const uint64_t offset = source_offset(reader->source);
    source_note(reader->source, LIVE_LOST);
    const bool found = recovery_find_footing(reader->source, &reader->table, &reader->block);
    source_note(reader->source, LIVE_READING);
    if (step == STEP_CUT && !found) {
        return STEP_CUT;
    }
    note_gap(reader, offset);
    reader->skipped_bytes += source_offset(reader->source) - offset;
    return found ? STEP_ON : STEP_END;
}

static WarningCode likely_cause(const Reader *reader)
{
    if (reader->restarted_midway) {
        return WARNING_EVENTLOG_APPENDED;
    }
    if (decoder_saw_time_profile(reader->decoder)) {
        return WARNING_EVENTLOG_TIMER_RACE;
    }
    return reader->lost_bytes ? WARNING_EVENTLOG_BYTES_MISSING : WARNING_EVENTLOG_DAMAGED;
}

static void report_losses(Reader *reader, bool cut)
{
    if (reader->gaps > 0) {
        const uint64_t lost = decoder_lost_censuses(reader->decoder);
        const Shown losses =
            shown("lost at least %s", show_counted(lost, "census", "censuses").text);
        builder_warn(reader->builder, likely_cause(reader), reader->first_gap,
                     DETAILS(show_counted(reader->skipped_bytes, "byte", "bytes").text,
                             show_counted(reader->gaps, "place", "places").text,
                             lost > 0 ? losses.text : "may have lost events"));
    }
    if (cut) {
        decoder_interrupt(reader->decoder);
        builder_warn(reader->builder, WARNING_EVENTLOG_CUT, source_offset(reader->source), NULL);
    }
}

static bool read_first_header(Reader *reader)
{
    source_skip(reader->source, header_offset(source_peek(reader->source, 1)));
    const Parse parse = read_header(reader);
    if (parse == PARSE_DONE) {
        return true;
    }
    const Bytes header = source_peek(reader->source, 1);
    if (recovery_mangled_as_text(header)) {
        builder_refuse(reader->builder,
                       "this eventlog was mangled by a text-mode transfer; copy it "
                       "again as binary (in git: *.eventlog binary)");
    } else if (framing_is_foreign_header(header)) {
        builder_refuse(reader->builder,
                       "it is the eventlog of another runtime, or of a GHC before the first that "
                       "was released with one; give a log of GHC 8.2 or later");
    } else {
        const bool cut = parse == PARSE_NEEDS_MORE && header.size < USUAL_HEADER_BYTES;
        builder_refuse(reader->builder,
                       "the eventlog's header is %s; use the run's .hp file, or "
                       "run the program again",
                       cut ? "cut short" : "damaged");
    }
    return false;
}

void eventlog_read(Source *source, LogParts wanted, Builder *builder)
{
    Reader reader = {.source = source, .builder = builder, .decoder = decoder_new(builder, wanted)};
    Step step = read_first_header(&reader) ? STEP_ON : STEP_END;
    while (step == STEP_ON && !builder_refused(builder)) {
        read_plain_events(&reader);
        step = read_exception(&reader);
        if (step == STEP_DAMAGE || step == STEP_CUT) {
            step = skip_damage(&reader, step);
        }
    }
    builder_profile(builder)->process.log_bytes = source_offset(source);
    report_losses(&reader, step == STEP_CUT);
    decoder_free(reader.decoder);
    g_free(reader.table.sizes);
}
