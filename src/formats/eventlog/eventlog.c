#include "formats/eventlog/eventlog.h"

#include "formats/eventlog/part.h"

typedef struct {
    Reader reader;
    Builder *builder;
    Sieve sieve;
    Parts *parts; /* NULL if it is read on one thread */

    bool in_stream; /* between a header and its end marker */
    bool restarted_midway, lost_bytes;
    uint64_t gaps, first_gap, skipped_bytes;
} Log;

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

/* Takes over the table. Parts that are under way stay valid if it is the same as the last. */
static void use_table(Log *log, EventTable table)
{
    if (log->sieve.table.sizes != NULL && tables_are_equal(&table, &log->sieve.table)) {
        g_free(table.sizes);
        return;
    }
    g_clear_pointer(&log->parts, parts_free);
    g_free(log->sieve.table.sizes);
    log->sieve.table = table;
    sieve_prepare(&log->sieve, log->reader.decoder);
    log->parts = eventlog_parts_new(log->reader.source, &log->sieve);
}

static Parse read_header(Log *log)
{
    EventTable table = {0, NULL};
    size_t size = 0;
    Parse parse = PARSE_NEEDS_MORE;
    Bytes window = {0};
    while (parse == PARSE_NEEDS_MORE && source_peek_more(log->reader.source, &window)) {
        parse = framing_parse_header(window, &table, &size);
    }
    if (parse != PARSE_DONE) {
        return parse;
    }
    source_skip(log->reader.source, size);
    decoder_begin_stream(log->reader.decoder, &table);
    log->reader.block = NO_BLOCK;
    log->in_stream = true;
    use_table(log, table);
    return PARSE_DONE;
}

static void note_gap(Log *log, uint64_t offset)
{
    if (log->gaps++ == 0) {
        log->first_gap = offset;
    }
    decoder_interrupt(log->reader.decoder);
}

/* A block that ends early has lost bytes, though it may not have shown where. */
static void note_short_block(Log *log)
{
    log->lost_bytes = true;
    builder_distrust_slow_censuses(log->builder);
    if (log->gaps == 0) {
        note_gap(log, source_offset(log->reader.source));
    } else {
        decoder_interrupt(log->reader.decoder);
    }
}

static Step enter_block(Log *log, const Event *marker)
{
    const uint64_t offset = source_offset(log->reader.source);
    Block block;
    if (!block_parse(marker, offset, &block)) {
        return STEP_DAMAGE;
    }
    if (log->reader.block.end != NO_BLOCK.end) {
        note_short_block(log);
    }
    log->reader.block = block;
    decoder_begin_block(log->reader.decoder, block.capability, marker->time);
    Batch *batch = log->parts != NULL ? parts_take(log->parts, offset) : NULL;
    if (batch != NULL) {
        eventlog_merge(&log->reader, batch, log->builder);
    } else {
        source_skip(log->reader.source, marker->size);
    }
    return STEP_ON;
}

/* Another stream may follow the end of this one; zeros are padding. */
static Step end_stream(Log *log)
{
    if (log->reader.block.end != NO_BLOCK.end &&
        source_offset(log->reader.source) + 2 < log->reader.block.end) {
        if (source_peek(log->reader.source, 3).size > 2) {
            return STEP_DAMAGE;
        }
        note_short_block(log);
    }
    log->in_stream = false;
    source_note(log->reader.source, LIVE_OVER);
    source_skip(log->reader.source, 2);
    decoder_end_stream(log->reader.decoder);
    log->reader.block = NO_BLOCK;
    for (Bytes next = source_peek(log->reader.source, BLOCK_MARKER_BYTES + 8); next.size > 0;
         next = source_peek(log->reader.source, BLOCK_MARKER_BYTES + 8)) {
        if (eventlog_recognise(next) == RECOGNISED) {
            return STEP_ON;
        }
        if (next.data[0] != 0) {
            return STEP_DAMAGE;
        }
        source_skip(log->reader.source, next.size > 8 && load_u64(next.data) == 0 ? 7 : 1);
    }
    return STEP_END;
}

static Step begin_next_stream(Log *log)
{
    log->restarted_midway |= log->in_stream;
    if (log->in_stream && log->gaps == 0) {
        note_gap(log, source_offset(log->reader.source));
    }
    return read_header(log) == PARSE_DONE ? STEP_ON : STEP_DAMAGE;
}

static Step read_on(Log *log)
{
    Event marker;
    const Step step = reader_advance(&log->reader, &marker);
    switch (step) {
    case STEP_HEADER:
        return begin_next_stream(log);
    case STEP_CLOSE:
        return end_stream(log);
    case STEP_BLOCK:
        return enter_block(log, &marker);
    default:
        return step;
    }
}

/* Skips to the next believable events. If any are found, a STEP_CUT counts as damage. */
static Step skip_damage(Log *log, Step step)
{
    const uint64_t offset = source_offset(log->reader.source);
    source_note(log->reader.source, LIVE_LOST);
    const bool found =
        recovery_find_footing(log->reader.source, &log->sieve.table, &log->reader.block);
    source_note(log->reader.source, LIVE_READING);
    if (step == STEP_CUT && !found) {
        return STEP_CUT;
    }
    note_gap(log, offset);
    log->skipped_bytes += source_offset(log->reader.source) - offset;
    return found ? STEP_ON : STEP_END;
}

static WarningCode likely_cause(const Log *log)
{
    if (log->restarted_midway) {
        return WARNING_EVENTLOG_APPENDED;
    }
    if (decoder_saw_time_profile(log->reader.decoder)) {
        return WARNING_EVENTLOG_TIMER_RACE;
    }
    return log->lost_bytes ? WARNING_EVENTLOG_BYTES_MISSING : WARNING_EVENTLOG_DAMAGED;
}

static void report_losses(Log *log, bool cut)
{
    if (log->gaps > 0) {
        const uint64_t lost = decoder_lost_censuses(log->reader.decoder);
        const Shown losses =
            shown("lost at least %s", show_counted(lost, "census", "censuses").text);
        builder_warn(log->builder, likely_cause(log), log->first_gap,
                     DETAILS(show_counted(log->skipped_bytes, "byte", "bytes").text,
                             show_counted(log->gaps, "place", "places").text,
                             lost > 0 ? losses.text : "may have lost events"));
    }
    if (cut) {
        decoder_interrupt(log->reader.decoder);
        builder_warn(log->builder, WARNING_EVENTLOG_CUT, source_offset(log->reader.source), NULL);
    }
}

static bool read_first_header(Log *log)
{
    source_skip(log->reader.source, header_offset(source_peek(log->reader.source, 1)));
    const Parse parse = read_header(log);
    if (parse == PARSE_DONE) {
        return true;
    }
    const Bytes header = source_peek(log->reader.source, 1);
    if (recovery_mangled_as_text(header)) {
        builder_refuse(log->builder, "this eventlog was mangled by a text-mode transfer; copy it "
                                     "again as binary (in git: *.eventlog binary)");
    } else if (framing_is_foreign_header(header)) {
        builder_refuse(log->builder, "it is the eventlog of another runtime, or of a very old GHC; "
                                     "give a log of GHC 8.2 or later");
    } else {
        const bool cut = parse == PARSE_NEEDS_MORE && header.size < USUAL_HEADER_BYTES;
        builder_refuse(log->builder,
                       "the eventlog's header is %s; use the run's .hp file, or "
                       "run the program again",
                       cut ? "cut short" : "damaged");
    }
    return false;
}

void eventlog_read(Source *source, LogParts wanted, Builder *builder)
{
    Log log = {{source, &log.sieve, decoder_new(builder, wanted), .block = NO_BLOCK},
               .builder = builder};
    Step step = read_first_header(&log) ? STEP_ON : STEP_END;
    while (step == STEP_ON && !builder_refused(builder)) {
        step = read_on(&log);
        if (step == STEP_DAMAGE || step == STEP_CUT) {
            step = skip_damage(&log, step);
        }
    }
    g_clear_pointer(&log.parts, parts_free);
    builder_profile(builder)->process.log_bytes = source_offset(source);
    report_losses(&log, step == STEP_CUT);
    decoder_free(log.reader.decoder);
    g_free(log.sieve.table.sizes);
}
