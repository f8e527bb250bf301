#include "profile/store/samples.h"

#include "base/limits.h"
#include "base/parallel.h"
#include "profile/store/trace.h"

#include <stdlib.h>
#include <string.h>

/* The table's own lane is closed after LANE_ENTRIES, so that visitors have lanes to share. */
enum { LANE_ENTRIES = 1 << 21, MAX_OPEN_ENTRIES = 4 * LIMIT_BANDS };
#define NONE UINT32_MAX

/* A lane, and what its rows and bands are in the table. */
typedef struct {
    Lane *lane;
    GArray *serials;   /* of uint32_t, by row; NONE for one that is not in the table */
    uint32_t *numbers; /* by band; NULL if the lane has the table's numbers */
} Segment;

struct Samples {
    Entry *open; /* the entries of the open row */
    size_t open_count, open_capacity;
    uint64_t open_total;
    uint32_t staged; /* the row of the last adopted lane that is the open row; or NONE */
    size_t staged_count;

    GArray *rows;
    size_t dropped_rows;
    uint64_t entry_count;
    GArray *segments; /* of Segment, all closed */
    guint adopted;    /* the index of the last that was adopted */
    Segment own;      /* where the open row goes; it has no lane once the table is finished */
    size_t own_entries;
    GArray *sums; /* of uint64_t, by band, once it is finished */
    unsigned threads;
};

static Segment segment_of(Lane *lane)
{
    return (Segment){lane, g_array_new(FALSE, FALSE, sizeof(uint32_t)), NULL};
}

static Segment segment_copy(const Segment *segment)
{
    const size_t bytes =
        segment->numbers != NULL ? lane_band_bound(segment->lane) * sizeof(uint32_t) : 0;
    return (Segment){lane_copy(segment->lane), g_array_copy(segment->serials),
                     g_memdup2(segment->numbers, bytes)};
}

static void segment_clear(void *pointer)
{
    Segment *segment = pointer;
    g_clear_pointer(&segment->lane, lane_free);
    g_clear_pointer(&segment->serials, g_array_unref);
    g_clear_pointer(&segment->numbers, g_free);
}

static const Segment *segment_at(const Samples *samples, size_t index)
{
    return &g_array_index(samples->segments, Segment, index);
}

static uint32_t serial_of(const Segment *segment, uint32_t row)
{
    return row < segment->serials->len ? g_array_index(segment->serials, uint32_t, row) : NONE;
}

Samples *samples_new(void)
{
    const Samples samples = {.staged = NONE,
                             .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
                             .segments = g_array_new(FALSE, FALSE, sizeof(Segment)),
                             .own = segment_of(lane_new()),
                             .sums = g_array_new(FALSE, TRUE, sizeof(uint64_t)),
                             .threads = 1};
    g_array_set_clear_func(samples.segments, segment_clear);
    return g_memdup2(&samples, sizeof samples);
}

void samples_free(Samples *samples)
{
    segment_clear(&samples->own);
    g_array_unref(samples->segments);
    g_array_unref(samples->rows);
    g_array_unref(samples->sums);
    g_free(samples->open);
    g_free(samples);
}

unsigned samples_threads(const Samples *samples)
{
    return samples->threads;
}

void samples_set_threads(Samples *samples, unsigned threads)
{
    samples->threads = threads;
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
    if (samples->open_count >= MAX_OPEN_ENTRIES) {
        samples->open_count = merge_repeats(samples->open, samples->open_count);
    }
    samples->open_capacity = MAX(samples->open_capacity, 2 * samples->open_count + 256);
    samples->open = g_renew(Entry, samples->open, samples->open_capacity);
}

bool samples_add(Samples *samples, uint32_t band, uint64_t value)
{
    if (value > LIMIT_TOTAL - samples->open_total) {
        return false;
    }
    if (samples->open_count == samples->open_capacity) {
        make_room(samples);
    }
    samples->open_total += value;
    samples->open[samples->open_count++] = (Entry){band, value};
    return true;
}

void samples_add_all(Samples *samples, const Entry *entries, size_t count, uint64_t total)
{
    while (samples->open_count + count >= samples->open_capacity) {
        make_room(samples);
    }
    memcpy(samples->open + samples->open_count, entries, count * sizeof *entries);
    samples->open_count += count;
    samples->open_total += total;
}

bool samples_has_room(const Samples *samples, uint64_t total)
{
    return total < LIMIT_TOTAL - samples->open_total;
}

uint32_t *samples_adopt(Samples *samples, Lane *lane)
{
    Segment segment = segment_of(lane);
    segment.numbers = g_new0(uint32_t, lane_band_bound(lane));
    samples->adopted = samples->segments->len;
    g_array_append_val(samples->segments, segment);
    return segment.numbers;
}

void samples_stage_row(Samples *samples, uint32_t row, size_t count)
{
    samples->staged = row;
    samples->staged_count = count;
}

bool samples_row_is_empty(const Samples *samples)
{
    return samples->open_count == 0 && samples->staged == NONE;
}

void samples_discard_row(Samples *samples)
{
    samples->open_count = samples->staged_count = samples->open_total = 0;
    samples->staged = NONE;
}

static void close_own_lane(Samples *samples)
{
    lane_close(samples->own.lane);
    g_array_append_val(samples->segments, samples->own);
    samples->own = (Segment){NULL, NULL, NULL};
    samples->own_entries = 0;
}

void samples_commit_row(Samples *samples, Nanos time, Nanos written)
{
    const bool is_staged = samples->staged != NONE;
    GArray *serials =
        is_staged ? segment_at(samples, samples->adopted)->serials : samples->own.serials;
    const uint32_t place = is_staged
                               ? samples->staged
                               : lane_append(samples->own.lane, samples->open, samples->open_count);
    while (serials->len < place) {
        g_array_append_vals(serials, &(uint32_t){NONE}, 1);
    }
    const Row row = {time, MAX(time, written), samples->rows->len};
    g_array_append_val(serials, row.serial);
    g_array_append_val(samples->rows, row);
    samples->entry_count += samples->open_count + samples->staged_count;
    samples->own_entries += samples->open_count;
    if (samples->own_entries >= LANE_ENTRIES) {
        close_own_lane(samples);
        samples->own = segment_of(lane_new());
    }
    samples_discard_row(samples);
}

Samples *samples_copy(const Samples *samples)
{
    Samples *copy = samples_new();
    for (guint i = 0; i < samples->segments->len; i++) {
        const Segment segment = segment_copy(segment_at(samples, i));
        g_array_append_val(copy->segments, segment);
    }
    segment_clear(&copy->own);
    copy->own = segment_copy(&samples->own);
    g_array_append_vals(copy->rows, samples->rows->data, samples->rows->len);
    copy->entry_count = samples->entry_count;
    copy->threads = samples->threads;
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
    for (size_t i = 0; i < writing->open_count; i++) {
        samples_add(tail, writing->open[i].band, writing->open[i].value);
    }
    return tail;
}

void samples_count_rows(Samples *samples)
{
    for (guint i = 0; i < samples->rows->len; i++) {
        g_array_index(samples->rows, Row, i) = (Row){i, i, i};
    }
}

/* Passes a segment's rows on, each with its index in the table. */
typedef struct {
    const Segment *segment;
    const uint32_t *places; /* by serial: 1 + the row, or 0 if it is not wanted; NULL for all */
    RowVisitor visit;
    void *context;
} Visit;

static size_t place_of(const Visit *visit, uint32_t row)
{
    const uint32_t serial = serial_of(visit->segment, row);
    if (serial == NONE || (visit->places != NULL && visit->places[serial] == 0)) {
        return ROW_NOT_WANTED;
    }
    return visit->places != NULL ? visit->places[serial] - 1 : serial;
}

static void pass_row_on(void *context, uint32_t row, const Entry *changes, size_t count)
{
    const Visit *visit = context;
    visit->visit(visit->context, place_of(visit, row), changes, count);
}

static void visit_segment(Visit visit)
{
    bool wanted = false;
    for (uint32_t row = 0; !wanted && row < visit.segment->serials->len; row++) {
        wanted = place_of(&visit, row) != ROW_NOT_WANTED;
    }
    if (wanted) {
        lane_visit(visit.segment->lane, visit.segment->numbers, pass_row_on, &visit);
    }
}

/* Turns changes into whole rows. */
typedef struct {
    uint32_t *places; /* by band: 1 + its index in `entries`, or 0 */
    Entry *entries;
    uint32_t count;
    RowVisitor visit;
    void *context;
} WholeRow;

static void apply_changes(void *context, size_t index, const Entry *changes, size_t count)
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
    if (index != ROW_NOT_WANTED) {
        row->visit(row->context, index, row->entries, row->count);
    }
}

static void visit_whole_rows(const Samples *samples, const Segment *segments, size_t count,
                             Visit visit)
{
    g_autofree uint32_t *places = g_new0(uint32_t, samples->sums->len);
    g_autofree Entry *entries = g_new0(Entry, samples->sums->len);
    WholeRow row = {places, entries, 0, visit.visit, visit.context};
    for (size_t i = 0; i < count; i++) {
        visit_segment((Visit){&segments[i], visit.places, apply_changes, &row});
    }
}

static void add_to_sums(void *sums, size_t row G_GNUC_UNUSED, const Entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_array_index((GArray *)sums, uint64_t, entries[i].band) += entries[i].value;
    }
}

/* A lane has its sums at hand, but they are of no use if the table lacks some of its rows. */
static void sum_segment(Samples *samples, const Segment *segment)
{
    bool is_whole = true;
    for (uint32_t row = 0; row + 1 < lane_row_count(segment->lane); row++) {
        is_whole &= serial_of(segment, row) != NONE;
    }
    for (uint32_t band = 0; band < lane_band_bound(segment->lane); band++) {
        const uint32_t number = segment->numbers != NULL ? segment->numbers[band] : band;
        if (number >= samples->sums->len) {
            g_array_set_size(samples->sums, number + 1);
        }
        g_array_index(samples->sums, uint64_t, number) +=
            is_whole ? lane_band_sum(segment->lane, band) : 0;
    }
    if (!is_whole) {
        visit_whole_rows(samples, segment, 1,
                         (Visit){.visit = add_to_sums, .context = samples->sums});
    }
}

bool samples_finish(Samples *samples)
{
    close_own_lane(samples);
    for (guint i = 0; i < samples->segments->len; i++) {
        sum_segment(samples, segment_at(samples, i));
    }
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
    return band < samples->sums->len ? (double)g_array_index(samples->sums, uint64_t, band) : 0;
}

/* Computes Visit.places. */
static uint32_t *places_of(const Samples *samples, size_t first, size_t end)
{
    uint32_t *places = g_new0(uint32_t, samples->rows->len + samples->dropped_rows + 1);
    for (size_t row = first; row < end; row++) {
        places[samples_rows(samples)[row].serial] = (uint32_t)row + 1;
    }
    return places;
}

typedef struct {
    const Samples *samples;
    const uint32_t *places;
    RowVisitor visit;
    void *const *contexts;
} Sharing;

static void visit_share(void *context, size_t visitor)
{
    const Sharing *sharing = context;
    for (size_t i = visitor; i < sharing->samples->segments->len; i += SAMPLES_VISITORS) {
        visit_segment((Visit){segment_at(sharing->samples, i), sharing->places, sharing->visit,
                              sharing->contexts[visitor]});
    }
}

void samples_visit_changes(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                           void *const contexts[SAMPLES_VISITORS])
{
    g_autofree uint32_t *places = places_of(samples, first, end);
    parallel_for(SAMPLES_VISITORS, MAX(MIN(samples->threads, samples->segments->len), 1U),
                 visit_share, &(Sharing){samples, places, visit, contexts});
}

void samples_visit(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                   void *context)
{
    g_autofree uint32_t *places = places_of(samples, first, end);
    visit_whole_rows(samples, segment_at(samples, 0), samples->segments->len,
                     (Visit){NULL, places, visit, context});
}
