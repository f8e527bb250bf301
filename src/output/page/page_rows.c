#include "output/page/page_rows.h"

#include "output/page/leak_module.h"

#include <stdlib.h>

enum { MAX_CELLS = 4000000, MIN_CELLS = 50000, MIN_ROWS = 16 };

typedef struct {
    uint64_t value;
    size_t row;
} Peak;

typedef struct {
    uint64_t *totals; /* by row */
    Peak *peaks;      /* by band */
} Survey;

static void survey_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Survey *survey = context;
    for (size_t i = 0; i < count; i++) {
        Peak *peak = &survey->peaks[entries[i].band];
        survey->totals[row] += entries[i].value;
        if (entries[i].value > peak->value) {
            *peak = (Peak){entries[i].value, row};
        }
    }
}

static int compare_peaks(const void *left, const void *right)
{
    const int order = ORDER(((const Peak *)right)->value, ((const Peak *)left)->value);
    return order != 0 ? order : ORDER(((const Peak *)left)->row, ((const Peak *)right)->row);
}

/* Marks about `most` rows in `kept`: a quarter at band peaks, the rest at the total's extremes. */
static void choose_rows(const Profile *profile, size_t most, bool *kept)
{
    const size_t count = samples_row_count(profile->censuses);
    const size_t columns = most * 3 / 8;
    g_autofree uint64_t *totals = g_new0(uint64_t, count);
    g_autofree Peak *peaks = g_new0(Peak, profile->bands->len);
    samples_visit(profile->censuses, 0, count, survey_row, &(Survey){totals, peaks});
    qsort(peaks, profile->bands->len, sizeof *peaks, compare_peaks);
    for (size_t i = 0; i < MIN(most / 4, (size_t)profile->bands->len); i++) {
        kept[peaks[i].row] = true;
    }
    for (size_t column = 0; column < columns; column++) {
        size_t low = column * count / columns;
        size_t high = low;
        for (size_t row = low; row < (column + 1) * count / columns; row++) {
            if (totals[row] < totals[low]) {
                low = row;
            }
            if (totals[row] > totals[high]) {
                high = row;
            }
        }
        kept[low] = kept[high] = true;
    }
    kept[0] = kept[count - 1] = true;
}

static size_t most_rows(const PageSource *source, size_t columns)
{
    const size_t cells = MAX(MAX_CELLS / source->runs, (unsigned)MIN_CELLS);
    return CLAMP(cells / MAX(columns, 1U), (size_t)MIN_ROWS, (size_t)PAGE_MOST_ROWS);
}

GArray *page_choose_censuses(const PageSource *source)
{
    const Profile *profile = source->profile;
    const size_t count = samples_row_count(profile->censuses);
    const size_t most = most_rows(source, profile->bands->len);
    g_autofree bool *kept = g_new0(bool, count);
    if (count > most) {
        choose_rows(profile, most, kept);
    }
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t row = 0; row < count; row++) {
        if (count <= most || kept[row]) {
            g_array_append_val(rows, row);
        }
    }
    return rows;
}

GArray *page_choose_ticks(const PageSource *source)
{
    const Profile *profile = source->profile;
    const size_t count = samples_row_count(profile->ticks[TICK_ALLOCATED]);
    const size_t stride = (count - 1) / most_rows(source, profile->ticky_counters->len) + 1;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t row = (count - 1) % stride; row < count; row += stride) {
        g_array_append_val(rows, row);
    }
    return rows;
}

typedef struct {
    const size_t *places; /* by row: 1 + the place to which it is added, or 0 */
    size_t kept;
    uint64_t *cells;
} Filling;

static void fill_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Filling *filling = context;
    for (size_t i = 0; filling->places[row] > 0 && i < count; i++) {
        filling->cells[entries[i].band * filling->kept + filling->places[row] - 1] +=
            entries[i].value;
    }
}

void page_put_values(ColumnWriter *writer, const char *name, const Samples *samples, size_t bands,
                     const GArray *rows, bool summing)
{
    const size_t count = samples_row_count(samples);
    g_autofree size_t *places = g_new0(size_t, count);
    g_autofree uint64_t *cells = g_new0(uint64_t, bands * rows->len);
    for (size_t i = 0, row = 0; i < rows->len; i++) {
        const size_t kept = g_array_index(rows, size_t, i);
        for (row = summing ? row : kept; row <= kept; row++) {
            places[row] = i + 1;
        }
    }
    samples_visit(samples, 0, count, fill_row, &(Filling){places, rows->len, cells});
    put_open(&writer->json, name, '[');
    for (size_t band = 0; band < bands; band++) {
        put_column(writer, NULL, cells + band * rows->len, rows->len);
    }
    put_close(&writer->json, ']');
}
