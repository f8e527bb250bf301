#include "chart/model/shared_bands.h"

#include <math.h>

typedef struct {
    const char *key;
    double size;
} Claim;

static int compare_claims(const void *left, const void *right)
{
    return ORDER(((const Claim *)right)->size, ((const Claim *)left)->size);
}

/* Returns the set of keys to show. A band is ranked by the run in which it is largest. */
static GHashTable *choose_keys(const GPtrArray *sketches, size_t most, double least_share)
{
    g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
    for (guint at = 0; at < sketches->len; at++) {
        const Sketch *sketch = sketches->pdata[at];
        for (guint i = 0; i < sketch->bands->len; i++) {
            const Series *band = series_at(sketch->bands, i);
            const Claim claim = {band_key(&band->name),
                                 fmax(band->mean, (double)band->peak / 4) +
                                     (is_growing(band->growth) ? 0.1 * (double)sketch->peak : 0)};
            if (!band_is_remainder(&band->name) &&
                (is_growing(band->growth) ||
                 (double)band->peak >= least_share * (double)sketch->peak)) {
                g_array_append_val(claims, claim);
            }
        }
    }
    g_array_sort(claims, compare_claims);
    GHashTable *chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < claims->len && g_hash_table_size(chosen) + 1 != most; i++) {
        g_hash_table_add(chosen, (void *)g_array_index(claims, Claim, i).key);
    }
    return chosen;
}

static int compare_places(const void *left, const void *right, void *places)
{
    return ORDER(
        GPOINTER_TO_UINT(g_hash_table_lookup(places, band_key(&((const Series *)left)->name))),
        GPOINTER_TO_UINT(g_hash_table_lookup(places, band_key(&((const Series *)right)->name))));
}

static void keep_only(Sketch *sketch, GHashTable *places)
{
    g_autoptr(GArray) old = sketch->bands;
    g_autofree Cells *old_cells = sketch->cells;
    Series rest = {band_named(REMAINDER_KEY, "others", NULL), NO_GROUP,
                   .values = g_new0(uint64_t, sketch->count)};
    sketch->bands = series_array_new();
    for (guint band = 0; band < old->len; band++) {
        Series *series = series_at(old, band);
        if (g_hash_table_contains(places, band_key(&series->name))) {
            series->group = band; /* its old index, by which its cells are found after sorting */
            g_array_append_val(sketch->bands, *series);
            series->values = NULL;
        }
        if (band_is_remainder(&series->name) && band_is_renamed(&series->name)) {
            rest.name = series->name;
        }
        for (size_t i = 0; series->values != NULL && i < sketch->count; i++) {
            rest.values[i] += series->values[i];
            rest.peak = MAX(rest.peak, rest.values[i]);
        }
    }
    g_array_sort_with_data(sketch->bands, compare_places, places);
    sketch->cells = g_new0(Cells, sketch->bands->len + 1);
    for (guint band = 0; band < sketch->bands->len; band++) {
        sketch->cells[band] = old_cells[series_at(sketch->bands, band)->group];
    }
    if (sketch->bands->len < old->len) {
        g_array_append_val(sketch->bands, rest);
    } else {
        g_free(rest.values);
    }
}

void sketches_share_bands(const GPtrArray *sketches, size_t most, double least_share)
{
    g_autoptr(GHashTable) chosen = choose_keys(sketches, most, least_share);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint at = 0; at < sketches->len; at++) { /* the first run sets the order */
        const GArray *bands = ((const Sketch *)sketches->pdata[at])->bands;
        for (guint i = 0; i < bands->len; i++) {
            void *key = (void *)band_key(&series_at(bands, i)->name);
            if (g_hash_table_remove(chosen, key)) {
                g_hash_table_insert(places, key, GUINT_TO_POINTER(g_hash_table_size(places) + 1));
            }
        }
    }
    for (guint i = 0; i < sketches->len; i++) {
        keep_only(sketches->pdata[i], places);
    }
}
