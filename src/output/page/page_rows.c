#include "output/page/page_rows.h"

#include "output/page/leak_module.h"

#include <stdlib.h>

enum { MAX_CELLS = 4000000, MIN_ROWS = 16 };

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

GArray *page_rows(const Profile *profile)
{
    const size_t count = samples_row_count(profile->censuses);
    const size_t most =
        CLAMP(MAX_CELLS / MAX(profile->bands->len, 1U), (guint)MIN_ROWS, (guint)PAGE_MOST_ROWS);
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

typedef struct {
    const size_t *places; /* by row: 1 + its place among those that are kept, or 0 */
    size_t kept;
    uint64_t *cells;
} Filling;

static void fill_row(void *context, size_t row, const Entry *entries, size_t count)
{
    const Filling *filling = context;
    for (size_t i = 0; filling->places[row] > 0 && i < count; i++) {
        filling->cells[entries[i].band * filling->kept + filling->places[row] - 1] =
            entries[i].value;
    }
}

void page_append_values(GString *out, const Profile *profile, const GArray *rows)
{
    const size_t count = samples_row_count(profile->censuses);
    g_autofree size_t *places = g_new0(size_t, count);
    g_autofree uint64_t *cells = g_new0(uint64_t, (size_t)profile->bands->len * rows->len);
    for (guint i = 0; i < rows->len; i++) {
        places[g_array_index(rows, size_t, i)] = i + 1;
    }
    samples_visit(profile->censuses, 0, count, fill_row, &(Filling){places, rows->len, cells});
    for (const uint64_t *band = cells; band < cells + (size_t)profile->bands->len * rows->len;
         band += rows->len) {
        for (guint i = 0; i < rows->len; i++) {
            const uint64_t before = i > 0 ? band[i - 1] : 0;
            uint64_t code =
                band[i] >= before ? (band[i] - before) << 1 : (before - band[i]) << 1 | 1;
            for (; code > 127; code >>= 7) {
                g_string_append_c(out, (char)(code | 128));
            }
            g_string_append_c(out, (char)code);
        }
    }
}
