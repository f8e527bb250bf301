#include "formats/parts/batch.h"

#include "base/limits.h"

#include <string.h>

enum { FULL_BYTES = 4 << 20, MOST_KEPT_BANDS = 16384, OF_PIECE = -1 };

/* How an item begins in the journal. A record's bytes follow it. */
typedef struct {
    uint64_t offset;
    int64_t size; /* of the record, or OF_PIECE */
} Heading;

struct Batch {
    GString *journal;
    GArray *pieces;
    Entry *entries; /* of the pieces that are no whole census, and then of the open piece */
    size_t entry_count, entry_capacity;
    Identities *identities;
    Lane *lane; /* NULL once a builder has adopted it */
    uint64_t end;

    Piece open;
    uint64_t open_offset;
    bool census_begun; /* no record has come since the start of a census */

    size_t read_bytes;
    guint read_pieces;
    GArray *numbers;        /* of uint32_t: the builder's number for each band so far */
    uint32_t *lane_numbers; /* the same, as samples_adopt wants it */
    uint32_t lane_numbered, lane_bound;
};

Batch *batch_new(void)
{
    const Batch batch = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Piece)),
                         .identities = identities_new(), .lane = lane_new(),
                         .numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return g_memdup2(&batch, sizeof batch);
}

/* The table of bands is kept if the builder has numbered them all, unless it is so large that it
 * would weigh on every later lane. */
void batch_reset(Batch *batch)
{
    const uint32_t bands = identities_count(batch->identities);
    if (batch->numbers->len < bands || bands > MOST_KEPT_BANDS) {
        identities_clear(batch->identities);
        g_array_set_size(batch->numbers, 0);
    }
    g_clear_pointer(&batch->lane, lane_free);
    *batch = (Batch){g_string_truncate(batch->journal, 0),
                     g_array_set_size(batch->pieces, 0),
                     batch->entries,
                     .entry_capacity = batch->entry_capacity,
                     .identities = batch->identities,
                     .lane = lane_new(),
                     .numbers = batch->numbers};
}

void batch_free(Batch *batch)
{
    g_string_free(batch->journal, TRUE);
    g_array_unref(batch->pieces);
    g_free(batch->entries);
    identities_free(batch->identities);
    g_clear_pointer(&batch->lane, lane_free);
    g_array_unref(batch->numbers);
    g_free(batch);
}

static void add_heading(Batch *batch, Heading heading)
{
    g_string_append_len(batch->journal, (const char *)&heading, sizeof heading);
}

static void close_piece(Batch *batch, bool is_census)
{
    Piece *piece = &batch->open;
    if (piece->count == 0) {
        return;
    }
    piece->is_census = is_census;
    piece->known = identities_count(batch->identities);
    if (is_census) {
        piece->place = lane_append(batch->lane, batch->entries + batch->entry_count, piece->count);
    } else {
        piece->place = batch->entry_count;
        batch->entry_count += piece->count;
    }
    add_heading(batch, (Heading){batch->open_offset, OF_PIECE});
    g_array_append_vals(batch->pieces, piece, 1);
    *piece = (Piece){.count = 0};
}

void batch_add_record(Batch *batch, uint64_t offset, Bytes record, RecordRole role)
{
    close_piece(batch, batch->census_begun && role == RECORD_ENDS_CENSUS);
    batch->census_begun = false;
    add_heading(batch, (Heading){offset, (int64_t)record.size});
    g_string_append_len(batch->journal, (const char *)record.data, (gssize)record.size);
}

void batch_begin_census(Batch *batch)
{
    batch->census_begun = true;
}

const Identities *batch_identities(const Batch *batch)
{
    return batch->identities;
}

bool batch_add_bands(Batch *batch, uint64_t offset, const BandRun *run)
{
    const bool is_garbled = run_ends_unknown(run) && run->kind == IDENTITY_LABEL &&
                            memchr(run->unknown.data, 0, run->unknown.size) != NULL;
    if (run->count == 0 || is_garbled || run->total >= LIMIT_TOTAL - batch->open.total ||
        batch_is_full(batch)) {
        return false;
    }
    const size_t used = batch->entry_count + batch->open.count;
    if (used + BAND_RUN > batch->entry_capacity) {
        batch->entry_capacity = 2 * used + BAND_RUN;
        batch->entries = g_renew(Entry, batch->entries, batch->entry_capacity);
    }
    memcpy(batch->entries + used, run->entries, run->count * sizeof *run->entries);
    if (run_ends_unknown(run)) {
        batch->entries[used + run->count - 1].band =
            identities_number(batch->identities, run->kind, run->unknown);
    }
    if (batch->open.count == 0) {
        batch->open_offset = offset;
        batch->open.earliest = LIMIT_TIME;
    }
    batch->open.total += run->total;
    batch->open.count += run->count;
    return true;
}

void batch_note_times(Batch *batch, Nanos earliest, Nanos last)
{
    batch->open.earliest = MIN(batch->open.earliest, earliest);
    batch->open.last_time = last;
}

bool batch_is_full(const Batch *batch)
{
    return batch->journal->len + (batch->entry_count + batch->open.count) * sizeof(Entry) >=
           FULL_BYTES;
}

void batch_close(Batch *batch, uint64_t offset)
{
    close_piece(batch, false);
    lane_close(batch->lane);
    batch->end = offset;
}

bool batch_next(Batch *batch, Item *item)
{
    *item = (Item){.offset = batch->end};
    if (batch->read_bytes == batch->journal->len) {
        return false;
    }
    const char *at = batch->journal->str + batch->read_bytes;
    Heading heading;
    memcpy(&heading, at, sizeof heading);
    item->offset = heading.offset;
    if (heading.size == OF_PIECE) {
        item->piece = &g_array_index(batch->pieces, Piece, batch->read_pieces++);
    } else {
        item->record = (Bytes){(const uint8_t *)at + sizeof heading, (size_t)heading.size};
    }
    batch->read_bytes += sizeof heading + item->record.size;
    return true;
}

static void stage_census(Batch *batch, const Piece *piece, Samples *censuses)
{
    if (batch->lane != NULL) {
        batch->lane_bound = lane_band_bound(batch->lane);
        batch->lane_numbers = samples_adopt(censuses, g_steal_pointer(&batch->lane));
    }
    for (; batch->lane_numbered < MIN(piece->known, batch->lane_bound); batch->lane_numbered++) {
        batch->lane_numbers[batch->lane_numbered] =
            g_array_index(batch->numbers, uint32_t, batch->lane_numbered);
    }
    samples_stage_row(censuses, (uint32_t)piece->place, piece->count);
}

/* The batch numbered its bands as they appeared, so the builder meets them in the log's order. */
bool batch_deliver(Batch *batch, const Piece *piece, Builder *builder)
{
    Samples *censuses = builder_profile(builder)->censuses;
    if (!samples_has_room(censuses, piece->total) ||
        (piece->is_census && !samples_row_is_empty(censuses))) {
        return false;
    }
    for (uint32_t band = batch->numbers->len; band < piece->known; band++) {
        const uint32_t number =
            builder_number_band(builder, identities_kind(batch->identities, band),
                                identities_bytes(batch->identities, band));
        g_array_append_val(batch->numbers, number);
    }
    if (piece->is_census) {
        stage_census(batch, piece, censuses);
        return true;
    }
    for (size_t i = piece->place; i < piece->place + piece->count; i++) {
        samples_add(censuses, g_array_index(batch->numbers, uint32_t, batch->entries[i].band),
                    batch->entries[i].value);
    }
    return true;
}
