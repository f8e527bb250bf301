#include "profile/store/samples.h"

#include "base/limits.h"
#include "profile/store/trace.h"

#include <stdlib.h>

/* Rows gather in a batch, and full batches are coded on a second thread, for each lane in turn. */
enum { BATCH_ENTRIES = 32768, BATCHES = 4, MAX_OPEN_ENTRIES = 4 * LIMIT_BANDS };

typedef struct {
    Entry *entries;
    size_t count, capacity;
    GArray *row_ends; /* of size_t */
    uint32_t first_serial;
    Lane *lane;
} Batch;

struct Samples {
    Batch *batch; /* its entries from `open_start` on are the open row */
    size_t open_start;
    uint64_t open_total;

    GArray *rows;
    size_t dropped_rows;
    uint64_t entry_count;
    Lane *lanes[SAMPLES_LANES];
    Batch batches[BATCHES];
    size_t batches_sent;
    GThread *coder;
    GAsyncQueue *full, *empty;
};

Samples *samples_new(void)
{
    Samples *samples = g_new0(Samples, 1);
    samples->rows = g_array_new(FALSE, FALSE, sizeof(Row));

    samples->full = g_async_queue_new();
    samples->empty = g_async_queue_new();
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        samples->lanes[i] = lane_new();
    }
    for (size_t i = 0; i < BATCHES; i++) {
        samples->batches[i].row_ends = g_array_new(FALSE, FALSE, sizeof(size_t));
        g_async_queue_push(samples->empty, &samples->batches[i]);
    }
    samples->batch = g_async_queue_pop(samples->empty);
    return samples;
}

static void code_batch(Samples *samples, Batch *batch)
{
    size_t start = 0;
    for (guint i = 0; i < batch->row_ends->len; i++) {
        const size_t end = g_array_index(batch->row_ends, size_t, i);
        lane_append(batch->lane, batch->first_serial + i,
                    end > start ? batch->entries + start : NULL, end - start);
        start = end;
    }
    batch->count = 0;
    g_array_set_size(batch->row_ends, 0);
    g_async_queue_push(samples->empty, batch);
}

/* The coder thread. It stops when the queue gives it the table itself in place of a batch. */
static void *code_batches(void *context)
{
    Samples *samples = context;
    for (void *batch = NULL; (batch = g_async_queue_pop(samples->full)) != samples;) {
        code_batch(samples, batch);
    }
    return NULL;
}

static void stop_coder(Samples *samples)
{
    if (samples->coder != NULL) {
        g_async_queue_push(samples->full, samples);
        g_thread_join(g_steal_pointer(&samples->coder));
    }
}

void samples_free(Samples *samples)
{
    stop_coder(samples);
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        lane_free(samples->lanes[i]);
    }
    for (size_t i = 0; i < BATCHES; i++) {
        g_free(samples->batches[i].entries);
        g_array_unref(samples->batches[i].row_ends);
    }

    g_async_queue_unref(samples->full);
    g_async_queue_unref(samples->empty);
    g_array_unref(samples->rows);
    g_free(samples);
}

static int compare_bands(const void *left, const void *right)
{
    return (int)((const Entry *)left)->band - (int)((const Entry *)right)->band;
}

/* Sums the entries of each band into one, and returns how many are left. */
static size_t merge_repeats(Entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_bands);
    size_t last = 0;
    for (size_t i = 1; i < count; i++) {
        if (entries[i].band == entries[last].band) {
            entries[last].value += entries[i].value;
        } else {
            entries[++last] = entries[i];
        }
    }
    return last + 1;
}

/* A row that repeats its bands without end is merged rather than given more memory. */
__attribute__((noinline)) static void make_room(Samples *samples)
{
    Batch *batch = samples->batch;
    const size_t open = batch->count - samples->open_start;
    if (open >= MAX_OPEN_ENTRIES) {
        batch->count =
            samples->open_start + merge_repeats(batch->entries + samples->open_start, open);
    }
    batch->capacity = MAX(batch->capacity, 2 * batch->count + 256);
    batch->entries = g_renew(Entry, batch->entries, batch->capacity);
}

bool samples_add(Samples *samples, uint32_t band, uint64_t value)
{
    Batch *batch = samples->batch;
    if (value > LIMIT_TOTAL - samples->open_total) {
        return false;
    }
    if (batch->count == batch->capacity) {
        make_room(samples);
    }
    samples->open_total += value;
    batch->entries[batch->count++] = (Entry){band, value};
    return true;
}

bool samples_add_all(Samples *samples, const Entry *entries, size_t count)
{
    Batch *batch = samples->batch;
    while (batch->count + count > batch->capacity) {
        make_room(samples);
    }
    uint64_t total = samples->open_total;
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].value;
        fits &= (entries[i].value | total) < LIMIT_TOTAL;
        batch->entries[batch->count + i] = entries[i];
    }
    if (fits) {
        batch->count += count;
        samples->open_total = total;
    }
    return fits;
}

void samples_discard_row(Samples *samples)
{
    samples->batch->count = samples->open_start;
    samples->open_total = 0;
}

static void send_batch(Samples *samples)
{
    Batch *batch = samples->batch;
    batch->lane = samples->lanes[samples->batches_sent++ % SAMPLES_LANES];
    batch->first_serial = samples->rows->len - batch->row_ends->len;
    if (samples->coder != NULL) {
        g_async_queue_push(samples->full, batch);
    } else {
        code_batch(samples, batch);
    }
    samples->batch = g_async_queue_pop(samples->empty);
}

void samples_commit_row(Samples *samples, Nanos time, Nanos written)
{
    Batch *batch = samples->batch;
    const Row row = {time, MAX(time, written), samples->rows->len};
    g_array_append_val(samples->rows, row);
    g_array_append_val(batch->row_ends, batch->count);
    samples->entry_count += batch->count - samples->open_start;
    if (batch->count >= BATCH_ENTRIES) {
        if (samples->batches_sent == 0) {
            samples->coder = g_thread_try_new("coder", code_batches, samples, NULL);
        }
        send_batch(samples);
    }
    samples->open_start = samples->batch->count;
    samples->open_total = 0;
}

Samples *samples_copy(Samples *samples)
{
    stop_coder(samples);
    Samples *copy = samples_new();
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        lane_free(copy->lanes[i]);
        copy->lanes[i] = lane_copy(samples->lanes[i]);
    }
    const Batch *batch = samples->batch;
    copy->batch->entries = g_memdup2(batch->entries, samples->open_start * sizeof(Entry));
    copy->batch->count = copy->batch->capacity = copy->open_start = samples->open_start;
    g_array_append_vals(copy->batch->row_ends, batch->row_ends->data, batch->row_ends->len);
    g_array_append_vals(copy->rows, samples->rows->data, samples->rows->len);
    copy->entry_count = samples->entry_count;
    copy->batches_sent = samples->batches_sent;
    return copy;
}

static void keep_row(void *rows, size_t row, const Entry *entries, size_t count)
{
    GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(Entry), (guint)count);
    g_hash_table_insert(rows, GSIZE_TO_POINTER(row),
                        g_array_append_vals(kept, entries, (guint)count));
}

Samples *samples_tail(const Samples *finished, size_t first, const Samples *writing)
{
    g_autoptr(GHashTable) rows =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    samples_visit(finished, first, finished->rows->len, keep_row, rows);
    Samples *tail = samples_new();
    for (size_t row = first; row < finished->rows->len; row++) {
        const GArray *entries = g_hash_table_lookup(rows, GSIZE_TO_POINTER(row));
        for (guint i = 0; i < entries->len; i++) {
            samples_add(tail, g_array_index(entries, Entry, i).band,
                        g_array_index(entries, Entry, i).value);
        }
        samples_commit_row(tail, samples_rows(finished)[row].time,
                           samples_rows(finished)[row].written);
    }
    for (size_t i = writing->open_start; i < writing->batch->count; i++) {
        samples_add(tail, writing->batch->entries[i].band, writing->batch->entries[i].value);
    }
    return tail;
}

void samples_count_rows(Samples *samples)
{
    for (guint i = 0; i < samples->rows->len; i++) {
        g_array_index(samples->rows, Row, i) = (Row){i, i, i};
    }
}

bool samples_finish(Samples *samples)
{
    stop_coder(samples);
    send_batch(samples);
    samples->open_start = 0;
    const Row *rows = samples_rows(samples);
    for (size_t i = 1; i < samples->rows->len; i++) {
        if (rows[i].time < rows[i - 1].time) {
            g_array_sort(samples->rows, compare_by_time);
            return true;
        }
    }
    return false;
}

void samples_drop_slower(Samples *samples, Nanos longest)
{
    guint kept = 0;
    for (guint i = 0; i < samples->rows->len; i++) {
        const Row row = g_array_index(samples->rows, Row, i);
        if (row.written - row.time <= longest) {
            g_array_index(samples->rows, Row, kept++) = row;
        }
    }
    samples->dropped_rows += samples->rows->len - kept;
    g_array_set_size(samples->rows, kept);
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
    double weight = 0;
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        weight += lane_band_weight(samples->lanes[i], band);
    }
    return weight;
}

typedef struct {
    const Lane *lane;
    const uint32_t *places; /* by serial: 1 + the row, or 0 if it is not wanted */
    size_t end_serial;
    RowVisitor visit;
    void *context;
} LaneVisit;

static void visit_if_wanted(void *context, size_t serial, const Entry *entries, size_t count)
{
    const LaneVisit *lane = context;
    if (lane->places[serial] != 0) {
        lane->visit(lane->context, lane->places[serial] - 1, entries, count);
    }
}

static void visit_any(void *context, size_t serial, const Entry *changes, size_t count)
{
    const LaneVisit *lane = context;
    const size_t place = lane->places[serial];
    lane->visit(lane->context, place != 0 ? place - 1 : ROW_NOT_WANTED, changes, count);
}

static void *visit_lane(void *context)
{
    const LaneVisit *lane = context;
    lane_visit_changes(lane->lane, lane->end_serial, visit_any, context);
    return NULL;
}

/* Computes the `places` and `end_serial` of a LaneVisit. */
static uint32_t *places_of(const Samples *samples, size_t first, size_t end, size_t *end_serial)
{
    uint32_t *places = g_new0(uint32_t, samples->rows->len + samples->dropped_rows);
    *end_serial = 0;
    for (size_t row = first; row < end; row++) {
        const uint32_t serial = samples_rows(samples)[row].serial;
        places[serial] = (uint32_t)row + 1;
        *end_serial = MAX(*end_serial, (size_t)serial + 1);
    }
    return places;
}

void samples_visit_changes(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                           void *const contexts[SAMPLES_LANES])
{
    size_t end_serial = 0;
    g_autofree uint32_t *places = places_of(samples, first, end, &end_serial);
    LaneVisit visits[SAMPLES_LANES];
    GThread *threads[SAMPLES_LANES] = {NULL};
    for (size_t i = SAMPLES_LANES; i-- > 0;) {
        visits[i] = (LaneVisit){samples->lanes[i], places, end_serial, visit, contexts[i]};
        if (i > 0 && samples->batches_sent > 1) {
            threads[i] = g_thread_try_new("lane", visit_lane, &visits[i], NULL);
        }
        if (threads[i] == NULL) {
            visit_lane(&visits[i]);
        }
    }
    for (size_t i = 0; i < SAMPLES_LANES; i++) {
        g_clear_pointer(&threads[i], g_thread_join);
    }
}

void samples_visit(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                   void *context)
{
    size_t end_serial = 0;
    g_autofree uint32_t *places = places_of(samples, first, end, &end_serial);
    for (size_t i = SAMPLES_LANES; i-- > 0;) {
        lane_visit(samples->lanes[i], end_serial, visit_if_wanted,
                   &(LaneVisit){.places = places, .visit = visit, .context = context});
    }
}
