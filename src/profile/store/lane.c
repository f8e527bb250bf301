#include "profile/store/lane.h"

#include "profile/store/varint.h"

#include <stdbool.h>
#include <string.h>

/* A change is a head and a value, both little-endian. The head has the band, then a bit that says
 * that the value was divided by 8, as nearly all can be, and then the value's length less one. All
 * heads of a row have one length, so that neither coding nor decoding has to branch. */
enum { LENGTH_BITS = 3, BAND_SHIFT = LENGTH_BITS + 1, WORD = sizeof(uint64_t) };

/* The latest value of one band, and the last row that listed it. */
typedef struct {
    uint64_t value;
    uint64_t row; /* counted from 1 */
} Latest;

struct Lane {
    GString *code; /* for each row: its count of changes and its heads' length as varints, and the
                      changes */
    size_t used;   /* of the code, which has a word more so that get_number can read its end */
    uint32_t rows;
    uint32_t band_bits; /* all its bands, joined by bitwise or */
    uint32_t capacity;  /* of each array by band */
    uint64_t *moments;  /* the sum of each change times the number of rows before it */
    Latest *latest;     /* this and the next two are NULL once it is closed */
    GArray *present;    /* of uint32_t: the bands of the last row */
    GArray *changes;    /* of Entry: scratch space for lane_append */
};

static void make_room(Lane *lane, uint32_t band)
{
    const size_t from = lane->capacity;
    lane->capacity = band + band / 2 + 64;
    lane->latest = g_renew(Latest, lane->latest, lane->capacity);
    lane->moments = g_renew(uint64_t, lane->moments, lane->capacity);
    memset(lane->latest + from, 0, (lane->capacity - from) * sizeof(Latest));
    memset(lane->moments + from, 0, (lane->capacity - from) * sizeof(uint64_t));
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
    Lane copy = *lane;
    copy.code = g_string_new_len(lane->code->str, (gssize)lane->code->len);
    copy.moments = g_memdup2(lane->moments, lane->capacity * sizeof(uint64_t));
    if (lane->latest != NULL) {
        copy.latest = g_memdup2(lane->latest, lane->capacity * sizeof(Latest));
        copy.present = g_array_copy(lane->present);
        copy.changes = g_array_new(FALSE, FALSE, sizeof(Entry));
    }
    return g_memdup2(&copy, sizeof copy);
}

static void free_writing_state(Lane *lane)
{
    g_clear_pointer(&lane->latest, g_free);
    g_clear_pointer(&lane->present, g_array_unref);
    g_clear_pointer(&lane->changes, g_array_unref);
}

void lane_free(Lane *lane)
{
    free_writing_state(lane);
    g_string_free(lane->code, TRUE);
    g_free(lane->moments);
    g_free(lane);
}

/* Fills `changes` and returns their count. Changes are unpredictable, so nothing branches on
 * one. */
static size_t find_changes(Lane *lane, const Entry *entries, size_t count, Entry *changes)
{
    const uint64_t row = ++lane->rows;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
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
    uint32_t bits = lane->band_bits;
    for (size_t i = 0; i < count; i++) {
        bands[i] = entries[i].band;
        bits |= entries[i].band;
    }
    lane->band_bits = bits;
    return found;
}

static inline unsigned bytes_of_number(uint64_t number)
{
    return (71U - (unsigned)__builtin_clzll(number | 1)) / 8;
}

/* Both of these touch a whole word at `at`. */
static inline uint8_t *put_number(uint8_t *at, uint64_t number, unsigned bytes)
{
    memcpy(at, &(uint64_t){GUINT64_TO_LE(number)}, WORD);
    return at + bytes;
}

static inline uint64_t get_number(const uint8_t *at, unsigned bytes)
{
    uint64_t word = 0;
    memcpy(&word, at, WORD);
    return GUINT64_FROM_LE(word) & (UINT64_MAX >> (64 - 8 * bytes));
}

uint32_t lane_append(Lane *lane, const Entry *entries, size_t count)
{
    const uint32_t row = lane->rows;
    Entry *changes =
        (Entry *)(void *)g_array_set_size(lane->changes, (guint)count + lane->present->len)->data;
    const size_t found = find_changes(lane, entries, count, changes);
    const unsigned head_bytes =
        bytes_of_number((uint64_t)lane->band_bits << BAND_SHIFT | 1U << LENGTH_BITS);
    const size_t used = lane->used;
    g_string_set_size(lane->code, used + (found + 2) * 2 * WORD);
    uint8_t *const start = (uint8_t *)lane->code->str;
    uint8_t *at = varint_put(varint_put(start + used, found), head_bytes);
    uint64_t *const moments = lane->moments;
    for (size_t i = 0; i < found; i++) {
        const Entry change = changes[i];
        const unsigned in_words = change.value % 8 == 0;
        const uint64_t value = zigzag((uint64_t)((int64_t)change.value >> (3 * in_words)));
        const unsigned bytes = bytes_of_number(value);
        at = put_number(at, change.band << BAND_SHIFT | in_words << LENGTH_BITS | (bytes - 1),
                        head_bytes);
        at = put_number(at, value, bytes);
        moments[change.band] += change.value * row;
    }
    lane->used = (size_t)(at - start);
    g_string_truncate(lane->code, lane->used + WORD);
    return row;
}

void lane_close(Lane *lane)
{
    lane_append(lane, NULL, 0);
    free_writing_state(lane);
}

uint32_t lane_row_count(const Lane *lane)
{
    return lane->rows;
}

uint32_t lane_band_bound(const Lane *lane)
{
    return lane->capacity;
}

/* Each change counts once for every row from its own on, and a closed lane's changes add up to 0.
 */
uint64_t lane_band_sum(const Lane *lane, uint32_t band)
{
    return 0 - lane->moments[band];
}

void lane_visit(const Lane *lane, const uint32_t *numbers, LaneVisitor visit, void *context)
{
    g_autoptr(GArray) room = g_array_sized_new(FALSE, FALSE, sizeof(Entry), 1);
    const uint8_t *at = (const uint8_t *)lane->code->str;
    for (uint32_t row = 0; row < lane->rows; row++) {
        const guint count = (guint)varint_get(&at);
        Entry *changes = (Entry *)(void *)g_array_set_size(room, count)->data;
        const unsigned head_bytes = (unsigned)varint_get(&at);
        for (guint i = 0; i < count; i++) {
            const uint32_t head = (uint32_t)get_number(at, head_bytes);
            const unsigned bytes = head % (1U << LENGTH_BITS) + 1;
            const uint32_t band = head >> BAND_SHIFT;
            changes[i] = (Entry){numbers != NULL ? numbers[band] : band,
                                 unzigzag(get_number(at + head_bytes, bytes))
                                     << (3 * (head >> LENGTH_BITS & 1))};
            at += head_bytes + bytes;
        }
        visit(context, row, changes, count);
    }
}
