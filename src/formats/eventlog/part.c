#include "formats/eventlog/part.h"

/* Blocks can be tiny, and finding each takes a read of its own. */
enum { MOST_BLOCKS = 1024 };

/* Passes over the end of a stream and the header of the next, if that has the same table. */
static uint64_t past_restart(const Sieve *sieve, const Source *source, uint64_t offset)
{
    uint8_t bytes[2 * USUAL_HEADER_BYTES];
    const size_t count = source_read_at(source, offset, bytes, sizeof bytes);
    const size_t closing = count >= 2 && load_u16(bytes) == EVENT_END_OF_DATA ? 2 : 0;
    const Bytes header = {bytes + closing, count - closing};
    EventTable table = {0, NULL};
    size_t size = 0;
    const bool restarts = framing_at_header(header) &&
                          framing_parse_header(header, &table, &size) == PARSE_DONE &&
                          tables_are_equal(&table, &sieve->table);
    g_free(table.sizes);
    return restarts ? offset + closing + size : offset;
}

/* Goes from marker to marker, since each says where its block ends. */
static Extent find(const void *context, const Source *source, uint64_t from, uint64_t size)
{
    const Sieve *sieve = context;
    const uint64_t start = past_restart(sieve, source, from);
    uint64_t end = start;
    for (int blocks = 0; end - start < size && blocks < MOST_BLOCKS; blocks++) {
        uint8_t bytes[BLOCK_MARKER_BYTES];
        const Bytes read = {bytes, source_read_at(source, end, bytes, sizeof bytes)};
        Event marker;
        Block block;
        if (framing_parse_event(&sieve->table, read, &marker) != PARSE_DONE ||
            marker.id != EVENT_BLOCK_MARKER || !block_parse(&marker, end, &block) ||
            block.end == NO_BLOCK.end) {
            break;
        }
        end = block.end;
    }
    return (Extent){start, end};
}

/* False for a marker inside another block, which only the reader of the whole log can judge. */
static bool collect_marker(Reader *reader, const Event *marker)
{
    const uint64_t offset = source_offset(reader->source);
    if (reader->block.end != NO_BLOCK.end || !block_parse(marker, offset, &reader->block)) {
        return false;
    }
    batch_add_record(reader->batch, offset,
                     (Bytes){source_peek(reader->source, 0).data, marker->size}, RECORD_OTHER);
    source_skip(reader->source, marker->size);
    return true;
}

static void decode(const void *context, Source *source, uint64_t end, Batch *batch)
{
    Reader reader = {source, context, .batch = batch, .block = NO_BLOCK};
    for (bool going = true; going;) {
        Event marker;
        const Step step = reader_advance(&reader, &marker);
        going = source_offset(source) < end && !batch_is_full(batch) &&
                (step == STEP_ON || (step == STEP_BLOCK && collect_marker(&reader, &marker)));
    }
}

Parts *eventlog_parts_new(const Source *source, const Sieve *sieve)
{
    return parts_new(source, (PartFormat){find, decode, sieve});
}

static bool take_item(Reader *reader, Batch *batch, const Item *item)
{
    Event event;
    reader_reach(reader, item->offset);
    if (item->piece != NULL) {
        return decoder_take_piece(reader->decoder, batch, item->piece);
    }
    if (framing_parse_event(&reader->sieve->table, item->record, &event) != PARSE_DONE) {
        return false;
    }
    if (event.id != EVENT_BLOCK_MARKER) {
        return decoder_event(reader->decoder, &event);
    }
    block_parse(&event, item->offset, &reader->block);
    decoder_begin_block(reader->decoder, reader->block.capability, event.time);
    return true;
}

void eventlog_merge(Reader *reader, Batch *batch, const Builder *builder)
{
    Item item;
    if (!batch_next(batch,
                    &item)) { /* the part could not be read, so the reader goes on by itself */
        source_skip(reader->source, BLOCK_MARKER_BYTES);
        return;
    }
    while (batch_next(batch, &item) && !builder_refused(builder) &&
           take_item(reader, batch, &item)) {
    }
    source_seek(reader->source, item.offset);
}
