#include "analysis/sketch.h"

#include <math.h>

enum { KEPT_CHANGES = 5, KEPT_MARKERS = 250 };

typedef struct {
    double from, width;
    size_t count;
} Columns;

/* A curve to thin. `intervals` may be NULL. */
typedef struct {
    const double *times, *intervals;
    const uint64_t *values;
    size_t count;
} Curve;

static double height_at(const Curve *curve, size_t index)
{
    if (curve->intervals == NULL) {
        return (double)curve->values[index];
    }
    return curve->intervals[index] > 0 ? (double)curve->values[index] / curve->intervals[index] : 0;
}

double view_height(const View *view, uint64_t value, size_t index)
{
    const Curve point = {NULL, view->intervals != NULL ? view->intervals + index : NULL, &value, 1};
    return height_at(&point, 0);
}

/* Everything past the end of the axis shares one more column. */
static size_t column_of(const Columns *columns, double time)
{
    const double place = columns->width > 0 ? (time - columns->from) / columns->width : 0;
    return (size_t)fmin(fmax(place, 0), (double)columns->count + 1);
}

static void keep(GArray *kept, size_t index)
{
    if (kept->len == 0 || g_array_index(kept, size_t, kept->len - 1) < index) {
        g_array_append_val(kept, index);
    }
}

/* Of size_t. The ends are kept too, and the first point beyond the axis. */
static GArray *thin(const Curve *curve, const Columns *columns)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t start = 0, end = 0; start < curve->count; start = end) {
        const size_t column = column_of(columns, curve->times[start]);
        size_t lowest = start;
        size_t highest = start;
        for (end = start; end < curve->count && column_of(columns, curve->times[end]) == column;
             end++) {
            lowest = height_at(curve, end) < height_at(curve, lowest) ? end : lowest;
            highest = height_at(curve, end) > height_at(curve, highest) ? end : highest;
            if (curve->count <= 2 * columns->count) {
                keep(kept, end);
            }
        }
        if (start == 0 || column > columns->count) {
            keep(kept, start);
        }
        keep(kept, MIN(lowest, highest));
        keep(kept, MAX(lowest, highest));
    }
    keep(kept, curve->count - 1);
    return kept;
}

/* Both kinds of array that are thinned have 8-byte elements. */
static void *pick(const void *values, const GArray *kept)
{
    G_STATIC_ASSERT(sizeof(double) == sizeof(uint64_t));
    if (values == NULL) {
        return NULL;
    }
    GArray *picked = g_array_sized_new(FALSE, FALSE, sizeof(uint64_t), kept->len);
    for (guint i = 0; i < kept->len; i++) {
        g_array_append_vals(picked, (const uint64_t *)values + g_array_index(kept, size_t, i), 1);
    }
    return g_array_free(picked, FALSE);
}

static void keep_series(View *sketch, GArray *list, const Series *series, uint64_t *values)
{
    Series copy = *series;
    copy.name = band_keep(sketch->text, &series->name);
    copy.ticky.argument_kinds = text_keep(sketch->text, series->ticky.argument_kinds);
    copy.values = values;
    g_array_append_val(list, copy);
}

static void copy_series(View *sketch, const View *view, const Columns *columns)
{
    const Curve totals = {view->times, view->intervals, view->totals, view->count};
    g_autoptr(GArray) kept = thin(&totals, columns);
    sketch->count = kept->len;
    sketch->times = pick(view->times, kept);
    sketch->intervals = pick(view->intervals, kept);
    sketch->totals = pick(view->totals, kept);
    for (guint i = 0; i < view->bands->len; i++) {
        const Series *band = series_at(view->bands, i);
        keep_series(sketch, sketch->bands, band, pick(band->values, kept));
    }
    for (guint i = 0; i < view->folded->len; i++) {
        if (series_at(view->folded, i)->growth.growing) {
            keep_series(sketch, sketch->folded, series_at(view->folded, i), NULL);
        }
    }
    for (guint i = 0; i < view->table->len; i++) {
        const Series *row = series_at(view->table, i);
        keep_series(sketch, sketch->table, row,
                    g_memdup2(row->values, SPARKLINE_POINTS * sizeof *row->values));
    }
    for (guint i = 0; i < view->overlays->len; i++) {
        Overlay overlay = g_array_index(view->overlays, Overlay, i);
        const Curve curve = {overlay.times, NULL, overlay.values, overlay.count};
        g_autoptr(GArray) points = thin(&curve, columns);
        overlay.count = points->len;
        overlay.times = pick(overlay.times, points);
        overlay.values = pick(overlay.values, points);
        g_array_append_val(sketch->overlays, overlay);
    }
}

/* Where they crowd, the first marker and the first message of each column stand for the rest. */
static void copy_markers(View *sketch, const View *view, const Columns *columns)
{
    const Columns coarse = {columns->from, columns->width * (double)columns->count / KEPT_MARKERS,
                            KEPT_MARKERS};
    size_t last_column[2] = {SIZE_MAX, SIZE_MAX};
    for (guint i = 0; i < view->markers->len; i++) {
        ViewMarker marker = g_array_index(view->markers, ViewMarker, i);
        const size_t column = column_of(&coarse, marker.time);
        if (column != last_column[marker.message] || view->markers->len <= KEPT_MARKERS) {
            last_column[marker.message] = column;
            marker.label = text_keep(sketch->text, marker.label);
            g_array_append_val(sketch->markers, marker);
        }
    }
}

/* The largest, and those of the bands that are drawn. */
static void copy_changes(View *sketch, const View *view)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);
    for (const View *side = view; side != NULL; side = side->baseline) {
        for (guint i = 0; i < side->bands->len; i++) {
            g_hash_table_add(drawn, (void *)series_at(side->bands, i)->name.field[FIELD_FAMILY]);
        }
    }
    for (guint i = 0; i < view->changes->len; i++) {
        Change change = g_array_index(view->changes, Change, i);
        if (i < KEPT_CHANGES || g_hash_table_contains(drawn, change.name.field[FIELD_FAMILY])) {
            change.name = band_keep(sketch->text, &change.name);
            g_array_append_val(sketch->changes, change);
        }
    }
}

static void copy_findings(View *sketch, const View *view, size_t columns)
{
    for (guint i = 0; i < view->nodes->len; i++) {
        StackNode node = g_array_index(view->nodes, StackNode, i);
        if (node.inherited >= view->peak / columns) {
            node.name = band_keep(sketch->text, &node.name);
            g_array_append_val(sketch->nodes, node);
        }
    }
    view_copy_verdicts(sketch, view);
    g_array_append_vals(sketch->spark_tallies, view->spark_tallies->data, view->spark_tallies->len);
    for (guint i = 0; i < view->notes->len; i++) {
        view_note(sketch, "%s", (const char *)view->notes->pdata[i]);
    }
    for (guint i = 0; i < view->warnings->len; i++) {
        view_warn(sketch, "%s", (const char *)view->warnings->pdata[i]);
    }
}

static void copy_figures(View *sketch, const View *view)
{
    Origin *origin = &sketch->origin;
    *origin = view->origin;
    const char **const texts[] = {&origin->program, &origin->command, &origin->ghc, &origin->date,
                                  &origin->rts_filter};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = text_keep(sketch->text, *texts[i]);
    }
    sketch->clock = view->clock;
    sketch->grouping = view->grouping;
    sketch->from = view->from;
    sketch->to = view->to;
    sketch->windowed = view->windowed;
    sketch->sample_count = view->sample_count;
    sketch->peak = view->peak;
    sketch->peak_time = view->peak_time;
    sketch->mean = view->mean;
    sketch->band_count = view->band_count;
    sketch->growth_check = view->growth_check;
    sketch->growth = view->growth;
    sketch->marker_count = view->marker_count;
    sketch->memory = view->memory;
    sketch->sparks_exact = view->sparks_exact;
    sketch->baseline = view->baseline;
}

View *view_sketch(const View *view, size_t columns, double x_max)
{
    const double to = x_max > view->from ? fmin(x_max, view->to) : view->to;
    const Columns axis = {view->from, (to - view->from) / (double)columns, columns};
    View *sketch = view_new(view->kind, view->file);
    copy_figures(sketch, view);
    copy_series(sketch, view, &axis);
    copy_markers(sketch, view, &axis);
    copy_changes(sketch, view);
    copy_findings(sketch, view, 2 * columns);
    return sketch;
}
