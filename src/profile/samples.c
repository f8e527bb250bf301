#include "profile/samples.h"

#include "base/limits.h"
#include "profile/trace.h"
#include "profile/varint.h"

#include <string.h>

/* A row is its entry count, then for each entry a head: the change in value, above these flags. */
enum {
    FLAG_UNEXPECTED = 1, /* not the band that followed last time: the band's offset comes next */
    FLAG_BYTES = 2,      /* the change is in bytes, not in words */
    FLAG_BITS = 2,
    WORD_BYTES = 8,
};

/* What writer and reader both remember of a band. */
typedef struct {
    uint64_t value;
    uint32_t follower;
} Guess;

typedef struct {
    Guess guess;
    uint32_t place; /* 1 + its index in the open row, or 0 */
    double weight;
} Column;

struct Samples {
    GString *code;
    GArray *rows;
    uint64_t entry_count;

    size_t capacity; /* of `columns` and `open` */
    Column *columns;
    Entry *open;
    size_t open_count;
    uint64_t open_total;
    uint32_t last_band;
};

static void make_room(Samples *samples, uint32_t band)
{
    const size_t capacity = 2 * (size_t)band + 64;
    samples->columns = g_renew(Column, samples->columns, capacity);
    samples->open = g_renew(Entry, samples->open, capacity);
    memset(samples->columns + samples->capacity, 0,
           (capacity - samples->capacity) * sizeof(Column));
    samples->capacity = capacity;
}

Samples *samples_new(void)
{
    Samples *samples = g_new0(Samples, 1);
    samples->code = g_string_new(NULL);
    samples->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    make_room(samples, 0);
    return samples;
}

void samples_free(Samples *samples)
{
    g_string_free(samples->code, TRUE);
    g_array_unref(samples->rows);
    g_free(samples->columns);
    g_free(samples->open);
    g_free(samples);
}

bool samples_add(Samples *samples, uint32_t band, uint64_t value)
{
    if (value > LIMIT_TOTAL - samples->open_total) {
        return false;
    }
    if (band >= samples->capacity) {
        make_room(samples, band);
    }
    samples->open_total += value;
    Column *column = &samples->columns[band];
    if (column->place == 0) {
        samples->open[samples->open_count++] = (Entry){band, value};
        column->place = (uint32_t)samples->open_count;
    } else {
        samples->open[column->place - 1].value += value;
    }
    return true;
}

void samples_discard_row(Samples *samples)
{
    for (size_t i = 0; i < samples->open_count; i++) {
        samples->columns[samples->open[i].band].place = 0;
    }
    samples->open_count = 0;
    samples->open_total = 0;
}

static uint8_t *encode(uint8_t *at, Entry entry, uint32_t last_band, Column *columns)
{
    Guess *before = &columns[last_band].guess;
    Column *column = &columns[entry.band];
    const int64_t change = (int64_t)entry.value - (int64_t)column->guess.value;
    const uint64_t head = change % WORD_BYTES == 0
                              ? zigzag((uint64_t)(change / WORD_BYTES)) << FLAG_BITS
                              : zigzag((uint64_t)change) << FLAG_BITS | FLAG_BYTES;
    if (before->follower == entry.band) {
        at = varint_put(at, head);
    } else {
        at = varint_put(at, head | FLAG_UNEXPECTED);
        at = varint_put(at, zigzag((uint64_t)entry.band - last_band));
        before->follower = entry.band;
    }
    column->guess.value = entry.value;
    column->weight += (double)(int64_t)entry.value;
    column->place = 0;
    return at;
}

static Entry decode(const uint8_t **at, uint32_t last_band, Guess *guesses)
{
    const uint64_t head = varint_get(at);
    if (head & FLAG_UNEXPECTED) {
        guesses[last_band].follower = (uint32_t)(last_band + unzigzag(varint_get(at)));
    }
    const uint32_t band = guesses[last_band].follower;
    guesses[band].value += unzigzag(head >> FLAG_BITS) * (head & FLAG_BYTES ? 1 : WORD_BYTES);
    return (Entry){band, guesses[band].value};
}

void samples_commit_row(Samples *samples, Nanos time, Nanos written)
{
    const size_t used = samples->code->len;
    const size_t count = samples->open_count;
    g_string_set_size(samples->code, used + (2 * count + 1) * VARINT_MAX_BYTES);
    uint8_t *const start = (uint8_t *)samples->code->str;
    uint8_t *at = varint_put(start + used, count);
    uint32_t last_band = samples->last_band;
    for (size_t i = 0; i < count; i++) {
        const Entry entry = samples->open[i];
        at = encode(at, entry, last_band, samples->columns);
        last_band = entry.band;
    }
    g_string_truncate(samples->code, (size_t)(at - start));

    const Row row = {time, MAX(time, written), samples->rows->len};
    g_array_append_val(samples->rows, row);
    samples->last_band = last_band;
    samples->entry_count += count;
    samples->open_count = 0;
    samples->open_total = 0;
}

bool samples_finish(Samples *samples)
{
    const Row *rows = samples_rows(samples);
    for (size_t i = 1; i < samples->rows->len; i++) {
        if (rows[i].time < rows[i - 1].time) {
            g_array_sort(samples->rows, compare_by_time);
            return true;
        }
    }
    return false;
}

size_t samples_row_count(const Samples *samples)
{
    return samples->rows->len;
}

const Row *samples_rows(const Samples *samples)
{
    return (const Row *)(const void *)samples->rows->data;
}

uint64_t samples_entry_count(const Samples *samples)
{
    return samples->entry_count;
}

double samples_band_weight(const Samples *samples, uint32_t band)
{
    return band < samples->capacity ? samples->columns[band].weight : 0;
}

void samples_visit(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                   void *context)
{
    g_autofree uint32_t *row_of_serial = g_new(uint32_t, samples->rows->len);
    for (uint32_t row = 0; row < samples->rows->len; row++) {
        row_of_serial[samples_rows(samples)[row].serial] = row;
    }
    g_autofree Guess *guesses = g_new0(Guess, samples->capacity);
    g_autofree Entry *entries = g_new(Entry, samples->capacity);
    const uint8_t *at = (const uint8_t *)samples->code->str;
    uint32_t last_band = 0;
    for (size_t serial = 0, left = end - first; left > 0; serial++) {
        const size_t count = varint_get(&at);
        for (size_t i = 0; i < count; i++) {
            entries[i] = decode(&at, last_band, guesses);
            last_band = entries[i].band;
        }
        const size_t row = row_of_serial[serial];
        if (row >= first && row < end) {
            visit(context, row, entries, count);
            left--;
        }
    }
}
