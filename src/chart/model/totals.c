#include "chart/model/totals.h"

#include <math.h>
#include <string.h>

static int compare_times(const void *left, const void *right)
{
    return ORDER(*(const double *)left, *(const double *)right);
}

/* Sets merged->times to the sorted times of all runs, so that no line loses a point. */
static void merge_times(Sketch *merged, const Figure *grid)
{
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < grid->panels->len; i++) {
        const Sketch *run = figure_panel(grid, i)->sketch;
        g_array_append_vals(times, run->times, (guint)run->count);
    }
    g_array_sort(times, compare_times);
    merged->count = times->len;
    merged->times = (double *)(void *)g_array_free(times, FALSE);
    merged->totals = g_new0(uint64_t, merged->count);
}

/* Returns the run's totals interpolated at merged->times, and sets *extent to the indices that the
 * run covers. Points that share a time take successive indices. */
static uint64_t *values_along(const Sketch *merged, const Sketch *run, Stretch *extent)
{
    uint64_t *values = g_new0(uint64_t, merged->count);
    *extent = (Stretch){0, 0};
    for (size_t i = 0, next = 0; next < run->count; extent->end = ++i) {
        if (merged->times[i] == run->times[next]) {
            values[i] = run->totals[next++];
        } else if (next == 0) {
            extent->first = i + 1;
        } else {
            const double share = (merged->times[i] - run->times[next - 1]) /
                                 (run->times[next] - run->times[next - 1]);
            values[i] = (uint64_t)llround((1 - share) * (double)run->totals[next - 1] +
                                          share * (double)run->totals[next]);
        }
    }
    return values;
}

static void add_line(Sketch *merged, const Panel *panel, guint index)
{
    const Sketch *run = panel->sketch;
    const char *name = text_keep(merged->text, panel->name);
    bool repeated = false;
    for (guint i = 0; i < index; i++) {
        repeated |= g_str_equal(band_label(&series_at(merged->bands, i)->name), name);
    }
    const char *key = repeated || g_str_equal(name, REMAINDER_KEY)
                          ? text_keep_printf(merged->text, "%s#%u", name, index + 1)
                          : name;
    const Series line = {band_named(key, name, NULL), NO_GROUP, run->peak, run->mean,
                         .values = values_along(merged, run, &merged->extents[index])};
    g_array_append_val(merged->bands, line);
    merged->cells[index].at[0] = show_value(&run->notation, (double)run->peak);
    for (size_t i = 0; i < merged->count; i++) {
        merged->totals[i] = MAX(merged->totals[i], line.values[i]);
    }
    merged->peak = MAX(merged->peak, run->peak);
    merged->from = fmin(merged->from, run->from);
    merged->to = fmax(merged->to, run->to);
}

/* Copies only the user's notes from the first run's markers, as the rest differ between runs. */
static void keep_notes(Sketch *merged, const Sketch *first)
{
    for (guint i = 0; i < first->markers->len; i++) {
        const TimedMarker *marker = &g_array_index(first->markers, TimedMarker, i);
        if (marker->noted) {
            g_array_append_val(merged->markers, *marker);
        }
    }
    merged->marker_count = merged->markers->len;
}

static void write_caption(Sketch *merged, const Figure *grid)
{
    GString *notes = g_string_new(grid->caption.notes);
    GString *description = g_string_new(NULL);
    for (guint i = 0; i < grid->panels->len; i++) {
        const Panel *panel = figure_panel(grid, i);
        if (text_present(panel->sketch->caption.notes) &&
            strstr(notes->str, panel->sketch->caption.notes) == NULL) {
            text_join_printf(notes, " · ", "%s: %s", panel->name, panel->sketch->caption.notes);
        }
        text_join_printf(description, ", ", "%s peaks at %s", panel->name,
                         merged->cells[i].at[0].text);
    }
    merged->subject = text_keep_printf(merged->text, "Total %s", merged->quantity);
    merged->caption =
        (Caption){.title = merged->subject,
                  .notes = text_take(merged->text, g_string_free(notes, FALSE)),
                  .description = text_take(merged->text, g_string_free(description, FALSE))};
}

Figure *totals_figure(const Figure *grid)
{
    static const char *const HEADINGS[] = {"peak", NULL};
    const Sketch *first = grid->subject;
    const guint count = grid->panels->len;
    Sketch *merged = g_new(Sketch, 1);
    *merged = (Sketch){.file = first->file,
                       .clock = first->clock,
                       .notation = first->notation,
                       .clock_caveat = "",
                       .from = first->from,
                       .to = first->to,
                       .windowed = first->windowed,
                       .columns = first->columns,
                       .bands = series_array_new(),
                       .overlays = overlay_array_new(),
                       .markers = g_array_new(FALSE, FALSE, sizeof(TimedMarker)),
                       .headings = HEADINGS,
                       .cell_count = 1,
                       .cells = g_new0(Cells, count),
                       .unit = first->unit,
                       .quantity = first->quantity,
                       .extents = g_new0(Stretch, count),
                       .text = g_string_chunk_new(256)};
    merge_times(merged, grid);
    for (guint i = 0; i < count; i++) {
        add_line(merged, figure_panel(grid, i), i);
    }
    keep_notes(merged, first);
    write_caption(merged, grid);
    Figure *figure = figure_new(merged, NULL);
    figure->own_sketch = merged;
    return figure;
}
