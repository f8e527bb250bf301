#include "chart/model/sketch.h"

#include "analysis/gates/gates.h"
#include "analysis/words/caption.h"
#include "profile/names/ghc_names.h"

#include <math.h>

enum { KEPT_CHANGES = 5, KEPT_MARKERS = 250 };

/* The points to keep per px of page width. At the default size this keeps an SVG under 500 kB. */
static const double POINTS_PER_PX = 24;

typedef struct {
    double from, width;
    size_t count;
} Columns;

/* A curve to thin. `intervals` may be NULL. */
typedef struct {
    const double *times, *intervals;
    const uint64_t *values;
    size_t count;
    /* For events, the last band's values; else NULL. If set, each column keeps the point where
     * `front` is highest, instead of the point with the lowest total. */
    const uint64_t *front;
} Curve;

static double height_at(const Curve *curve, size_t index)
{
    if (curve->intervals == NULL) {
        return (double)curve->values[index];
    }
    return curve->intervals[index] > 0 ? (double)curve->values[index] / curve->intervals[index] : 0;
}

double sketch_height(const Sketch *sketch, uint64_t value, size_t index)
{
    const Curve point = {NULL, sketch->intervals != NULL ? sketch->intervals + index : NULL, &value,
                         1, NULL};
    return height_at(&point, 0);
}

/* Returns the column that `time` falls in. All times past the axis share one extra column. */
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

static bool is_lower(const Curve *curve, size_t index, size_t other)
{
    return curve->front != NULL ? curve->front[index] > curve->front[other]
                                : height_at(curve, index) < height_at(curve, other);
}

/* Returns the indices to keep: each column's extremes, both ends, and the first beyond the axis. */
static GArray *thin(const Curve *curve, const Columns *columns)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t start = 0, end = 0; start < curve->count; start = end) {
        const size_t column = column_of(columns, curve->times[start]);
        size_t lowest = start;
        size_t highest = start;
        for (end = start; end < curve->count && column_of(columns, curve->times[end]) == column;
             end++) {
            if (is_lower(curve, end, lowest)) {
                lowest = end;
            }
            if (height_at(curve, end) > height_at(curve, highest)) {
                highest = end;
            }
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

/* Copies the elements at the `kept` indices from an array of double or of uint64_t. */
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

static void copy_series(Sketch *sketch, const Answer *answer, const Columns *columns)
{
    const Curve totals = {answer->times, answer->intervals, answer->totals, answer->count,
                          answer->notation.durations
                              ? series_at(answer->bands, answer->bands->len - 1)->values
                              : NULL};
    g_autoptr(GArray) kept = thin(&totals, columns);
    sketch->count = kept->len;
    sketch->times = pick(answer->times, kept);
    sketch->intervals = pick(answer->intervals, kept);
    sketch->totals = pick(answer->totals, kept);
    for (guint i = 0; i < answer->bands->len; i++) {
        Series band = *series_at(answer->bands, i);
        band.name = band_keep(sketch->text, &band.name);
        band.values = pick(band.values, kept);
        g_array_append_val(sketch->bands, band);
    }
    for (guint i = 0; i < answer->overlays->len; i++) {
        Overlay overlay = g_array_index(answer->overlays, Overlay, i);
        const Curve curve = {overlay.times, NULL, overlay.values, overlay.count, NULL};
        g_autoptr(GArray) points = thin(&curve, columns);
        overlay.count = points->len;
        overlay.seconds = NULL;
        overlay.times = pick(overlay.times, points);
        overlay.values = pick(overlay.values, points);
        g_array_append_val(sketch->overlays, overlay);
    }
}

/* Copies the markers. Above KEPT_MARKERS, keeps only the user's notes, and the first marker and
 * first message in each column. */
static void copy_markers(Sketch *sketch, const Answer *answer, const Columns *columns)
{
    const Columns coarse = {columns->from, columns->width * (double)columns->count / KEPT_MARKERS,
                            KEPT_MARKERS};
    size_t last_column[2] = {SIZE_MAX, SIZE_MAX};
    for (guint i = 0; i < answer->markers->len; i++) {
        TimedMarker marker = g_array_index(answer->markers, TimedMarker, i);
        const size_t column = column_of(&coarse, marker.time);
        if (column != last_column[marker.message] || marker.noted ||
            answer->markers->len <= KEPT_MARKERS) {
            last_column[marker.message] = column;
            marker.label = text_keep(sketch->text, marker.label);
            g_array_append_val(sketch->markers, marker);
        }
    }
}

static Caption caption_of(const Answer *answer, const Judgement *judgement, GStringChunk *pool)
{
    static const InkRole ROLES[] = {[OUTCOME_PASSED] = INK_TEXT,
                                    [OUTCOME_FAILED] = INK_ALERT,
                                    [OUTCOME_ERROR] = INK_ALERT,
                                    [OUTCOME_UNDECIDED] = INK_CAUTION};
    return (Caption){.verdict = text_take(pool, comparison_verdict(judgement, &answer->notation)),
                     .verdict_role = ROLES[judgement_outcome(judgement)],
                     .title = text_take(pool, caption_title(answer, judgement->comparison)),
                     .headline = text_take(pool, caption_headline(answer, judgement->comparison)),
                     .notes = text_take(pool, caption_notes(answer)),
                     .command = text_keep(pool, origin_command(&answer->origin)),
                     .source = text_take(pool, caption_source(answer)),
                     .unix_time = answer->origin.unix_time};
}

size_t sketch_columns(const Answer *answer, const Look *look, size_t panels)
{
    double points_per_column = 2 * (double)(panels * (answer->bands->len + answer->overlays->len));
    points_per_column *= answer->intervals != NULL ? 2 : 1;
    points_per_column *= look->style == STYLE_STREAM ? 2 : 1;
    points_per_column *= look->theme == THEME_PRINT || look->pattern ? 4 : 1;
    return (size_t)fmax(look->width * fmin(0.7, POINTS_PER_PX / points_per_column), 8);
}

Sketch *sketch_new(const Answer *answer, const Judgement *judgement, size_t columns, double x_max)
{
    GStringChunk *pool = g_string_chunk_new(1024);
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){.caption = caption_of(answer, judgement, pool),
                       .file = text_keep(pool, answer->file),
                       .name = text_keep(pool, answer->name),
                       .clock = answer->clock,
                       .notation = answer->notation,
                       .clock_caveat = text_take(pool, caption_clock(answer)),
                       .from = answer->from,
                       .to = answer->to,
                       .windowed = answer->windowed,
                       .columns = columns,
                       .peak = answer->peak,
                       .mean = answer->mean,
                       .bands = series_array_new(),
                       .overlays = overlay_array_new(),
                       .markers = g_array_new(FALSE, FALSE, sizeof(TimedMarker)),
                       .marker_count = answer->markers->len,
                       .unit = UNIT_BYTES,
                       .quantity = "live heap",
                       .sequential = answer->origin.breakdown == BREAKDOWN_ERA,
                       .text = pool};
    sketch->subject = text_keep_printf(pool, "%c%s", g_ascii_toupper(answer->subject[0]),
                                       answer->subject + (answer->subject[0] != '\0'));
    const double to = x_max > answer->from ? fmin(x_max, answer->to) : answer->to;
    const Columns axis = {answer->from, (to - answer->from) / (double)columns, columns};
    if (answer->count > 0) {
        copy_series(sketch, answer, &axis);
    }
    copy_markers(sketch, answer, &axis);
    return sketch;
}

static void add_families(GHashTable *families, const Sketch *sketch)
{
    for (guint i = 0; sketch != NULL && i < sketch->bands->len; i++) {
        g_hash_table_add(families,
                         ghc_portable_key(series_at(sketch->bands, i)->name.field[FIELD_FAMILY]));
    }
}

void sketch_keep_changes(Sketch *sketch, const Comparison *comparison, const Sketch *baseline)
{
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_families(drawn, sketch);
    add_families(drawn, baseline);
    sketch->mean_change = sketch->mean - comparison->baseline->centre->size[MEASURE_MEAN];
    sketch->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < comparison->changes->len; i++) {
        Change change = g_array_index(comparison->changes, Change, i);
        g_autofree char *family = ghc_portable_key(change.family);
        if (i < KEPT_CHANGES || g_hash_table_contains(drawn, family)) {
            change.family = text_keep(sketch->text, family);
            change.name = band_keep(sketch->text, &change.name);
            g_array_append_val(sketch->changes, change);
        }
    }
}

Sketch *sketch_copy(const Sketch *sketch)
{
    Sketch *copy = g_memdup2(sketch, sizeof *sketch);
    copy->text = g_string_chunk_new(64);
    copy->times = g_memdup2(sketch->times, sketch->count * sizeof(double));
    copy->intervals = g_memdup2(sketch->intervals, sketch->count * sizeof(double));
    copy->totals = g_memdup2(sketch->totals, sketch->count * sizeof(uint64_t));
    copy->cells = g_memdup2(sketch->cells, sketch->bands->len * sizeof(Cells));
    copy->overlays = g_array_ref(sketch->overlays);
    copy->markers = g_array_ref(sketch->markers);
    copy->bands = series_array_new();
    for (guint i = 0; i < sketch->bands->len; i++) {
        Series band = *series_at(sketch->bands, i);
        band.values = g_memdup2(band.values, sketch->count * sizeof(uint64_t));
        g_array_append_val(copy->bands, band);
    }
    return copy;
}

void sketch_free(Sketch *sketch)
{
    g_free(sketch->extents);
    g_array_unref(sketch->bands);
    g_array_unref(sketch->overlays);
    g_array_unref(sketch->markers);
    g_clear_pointer(&sketch->changes, g_array_unref);
    g_clear_pointer(&sketch->shapes, g_array_unref);
    g_string_chunk_free(sketch->text);
    g_free(sketch->times);
    g_free(sketch->intervals);
    g_free(sketch->totals);
    g_free(sketch->cells);
    g_free(sketch);
}
