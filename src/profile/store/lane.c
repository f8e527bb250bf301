#include "profile/store/lane.h"

#include "profile/store/varint.h"

#include <stdbool.h>
#include <string.h>

enum { BAND_BYTES = 5, ENTRIES_AHEAD = 96 };

/* The latest value of one band, and the last row that listed it. */
typedef struct {
    uint64_t value;
    uint64_t row; /* counted from 1 */
} Latest;

struct Lane {
    GString *code; /* for each row: its serial, its count of changes, and those, all as varints */
    uint64_t rows;
    size_t capacity; /* of each array by band */
    Latest *latest;
    double *moments; /* the sum of each change times the number of rows before it */
    GArray *present; /* of uint32_t: the bands of the last row */
    GArray *changes; /* of Entry: scratch space for lane_append */
};

static void make_room(Lane *lane, uint32_t band)
{
    const size_t from = lane->capacity;
    lane->capacity = (size_t)band + band / 2 + 64;
    lane->latest = g_renew(Latest, lane->latest, lane->capacity);
    lane->moments = g_renew(double, lane->moments, lane->capacity);
    memset(lane->latest + from, 0, (lane->capacity - from) * sizeof(Latest));
    memset(lane->moments + from, 0, (lane->capacity - from) * sizeof(double));
}

Lane *lane_new(void)
{
    Lane *lane = g_new(Lane, 1);
    *lane = (Lane){g_string_new(NULL), .present = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                   .changes = g_array_new(FALSE, FALSE, sizeof(Entry))};
    make_room(lane, 0);
    return lane;
}

Lane *lane_copy(const Lane *lane)
{
    Lane *copy = g_new(Lane, 1);
    *copy = (Lane){g_string_new_len(lane->code->str, (gssize)lane->code->len),
                   lane->rows,
                   lane->capacity,
                   g_memdup2(lane->latest, lane->capacity * sizeof(Latest)),
                   g_memdup2(lane->moments, lane->capacity * sizeof(double)),
                   g_array_copy(lane->present),
                   g_array_new(FALSE, FALSE, sizeof(Entry))};
    return copy;
}

void lane_free(Lane *lane)
{
    g_string_free(lane->code, TRUE);
    g_free(lane->latest);
    g_free(lane->moments);
    g_array_unref(lane->present);
    g_array_unref(lane->changes);
    g_free(lane);
}

/* Fills `changes` and returns their count. Changes are unpredictable, so nothing branches on
 * one. */
static size_t find_changes(Lane *lane, const Entry *entries, size_t count, Entry *changes)
{
    const uint64_t row = ++lane->rows;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        /* The entries were written on the reader's core. */
        __builtin_prefetch(entries + MIN(i + ENTRIES_AHEAD, count - 1));
        const Entry entry = entries[i];
        if (G_UNLIKELY(entry.band >= lane->capacity)) {
            make_room(lane, entry.band);
        }
        Latest *latest = &lane->latest[entry.band];
        const uint64_t change = entry.value - (latest->row == row ? 0 : latest->value);
        changes[found] = (Entry){entry.band, change};
        found += change != 0;
        *latest = (Latest){latest->value + change, row};
    }
    const uint32_t *present = (const uint32_t *)(const void *)lane->present->data;
    for (guint i = 0; i < lane->present->len; i++) {
        Latest *latest = &lane->latest[present[i]];
        if (G_UNLIKELY(latest->row != row && latest->value != 0)) {
            changes[found++] = (Entry){present[i], 0 - latest->value};
            latest->value = 0;
        }
    }
    uint32_t *bands = (uint32_t *)(void *)g_array_set_size(lane->present, (guint)count)->data;
    for (size_t i = 0; i < count; i++) {
        bands[i] = entries[i].band;
    }
    return found;
}

/* Nearly every change is a multiple of 8, and is stored divided by 8. The band's low bit says
 * so. */
void lane_append(Lane *lane, uint32_t serial, const Entry *entries, size_t count)
{
    Entry *changes =
        (Entry *)(void *)g_array_set_size(lane->changes, (guint)count + lane->present->len)->data;
    const size_t found = find_changes(lane, entries, count, changes);
    const size_t used = lane->code->len;
    g_string_set_size(lane->code, used + (found + 2) * (BAND_BYTES + VARINT_MAX_BYTES));
    uint8_t *const start = (uint8_t *)lane->code->str;
    uint8_t *at = varint_put(varint_put(start + used, serial), found);
    for (size_t i = 0; i < found; i++) {
        const int64_t change = (int64_t)changes[i].value;
        const bool in_words = change % 8 == 0;
        at = varint_put(at, 2 * (uint64_t)changes[i].band + in_words);
        at = varint_put(at, zigzag((uint64_t)(in_words ? change / 8 : change)));
        lane->moments[changes[i].band] += (double)change * (double)(int64_t)(lane->rows - 1);
    }
    g_string_truncate(lane->code, (size_t)(at - start));
}

double lane_band_weight(const Lane *lane, uint32_t band)
{
    return band < lane->capacity
               ? (double)lane->latest[band].value * (double)lane->rows - lane->moments[band]
               : 0;
}

void lane_visit_changes(const Lane *lane, size_t end, LaneVisitor visit, void *context)
{
    g_autoptr(GArray) room = g_array_sized_new(FALSE, FALSE, sizeof(Entry), 1);
    const uint8_t *at = (const uint8_t *)lane->code->str;
    const uint8_t *const code_end = at + lane->code->len;
    for (size_t serial = 0; at < code_end && (serial = varint_get(&at)) < end;) {
        const guint count = (guint)varint_get(&at);
        Entry *changes = (Entry *)(void *)g_array_set_size(room, count)->data;
        for (guint i = 0; i < count; i++) {
            const uint64_t code = varint_get(&at);
            changes[i] =
                (Entry){(uint32_t)(code / 2), unzigzag(varint_get(&at)) << (3 * (code % 2))};
        }
        visit(context, serial, changes, count);
    }
}

typedef struct {
    uint32_t *places; /* by band: 1 + its index in `entries`, or 0 */
    Entry *entries;
    uint32_t count;
    LaneVisitor visit;
    void *context;
} WholeRow;

static void apply_changes(void *context, size_t serial, const Entry *changes, size_t count)
{
    WholeRow *row = context;
    for (size_t i = 0; i < count; i++) {
        const uint32_t band = changes[i].band;
        if (row->places[band] == 0) {
            row->entries[row->count++] = (Entry){band, 0};
            row->places[band] = row->count;
        }
        Entry *entry = &row->entries[row->places[band] - 1];
        entry->value += changes[i].value;
        if (entry->value == 0) {
            *entry = row->entries[--row->count];
            row->places[entry->band] = row->places[band];
            row->places[band] = 0;
        }
    }
    row->visit(row->context, serial, row->entries, row->count);
}

void lane_visit(const Lane *lane, size_t end, LaneVisitor visit, void *context)
{
    g_autofree uint32_t *places = g_new0(uint32_t, lane->capacity);
    g_autofree Entry *entries = g_new0(Entry, lane->capacity);
    lane_visit_changes(lane, end, apply_changes, &(WholeRow){places, entries, 0, visit, context});
}
