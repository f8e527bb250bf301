#include "analysis/view.h"

#include <math.h>
#include <string.h>

static void clear_series(void *series)
{
    g_free(((Series *)series)->values);
}

static void clear_overlay(void *overlay)
{
    g_free(((Overlay *)overlay)->times);
    g_free(((Overlay *)overlay)->values);
}

static GArray *array_of(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

View *view_new(ChartKind kind, const char *file)
{
    View *view = g_new0(View, 1);
    view->kind = kind;
    view->text = g_string_chunk_new(1024);
    view->file = text_keep_bytes(view->text, bytes_of(file));
    view->selection = "";
    view->bands = array_of(sizeof(Series), clear_series);
    view->folded = array_of(sizeof(Series), clear_series);
    view->table = array_of(sizeof(Series), clear_series);
    view->markers = array_of(sizeof(ViewMarker), NULL);
    view->overlays = array_of(sizeof(Overlay), clear_overlay);
    view->nodes = array_of(sizeof(StackNode), NULL);
    view->spark_tallies = array_of(sizeof(SparkTally), NULL);
    view->changes = array_of(sizeof(Change), NULL);
    view->verdicts = array_of(sizeof(Verdict), NULL);
    view->notes = g_ptr_array_new_with_free_func(g_free);
    view->warnings = g_ptr_array_new_with_free_func(g_free);
    return view;
}

void view_free(View *view)
{
    GArray *const arrays[] = {view->bands,         view->folded,   view->table,
                              view->markers,       view->overlays, view->nodes,
                              view->spark_tallies, view->changes,  view->verdicts};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_array_unref(arrays[i]);
    }
    g_ptr_array_unref(view->notes);
    g_ptr_array_unref(view->warnings);
    g_string_chunk_free(view->text);
    g_free(view->times);
    g_free(view->intervals);
    g_free(view->totals);
    g_free(view);
}

void view_set_count(View *view, size_t count)
{
    view->count = view->sample_count = count;
    view->times = g_new0(double, count);
    view->totals = g_new0(uint64_t, count);
}

void view_note(View *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(view->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void view_warn(View *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(view->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void view_copy_verdicts(View *view, const View *from)
{
    for (guint i = 0; i < from->verdicts->len; i++) {
        Verdict verdict = g_array_index(from->verdicts, Verdict, i);
        verdict.message = text_keep(view->text, verdict.message);
        g_array_append_val(view->verdicts, verdict);
    }
}

double *view_weights(const View *view)
{
    const size_t last = view->count - 1;
    const double span = view->times[last] - view->times[0];
    double *weights = g_new(double, view->count);
    for (size_t i = 0; i <= last; i++) {
        const double around = view->times[MIN(i + 1, last)] - view->times[i > 0 ? i - 1 : 0];
        weights[i] = span > 0 ? around / (2 * span) : 1 / (double)view->count;
    }
    return weights;
}

size_t view_highest_index(const View *view)
{
    size_t highest = 0;
    for (size_t i = 1; i < view->count; i++) {
        highest = view->totals[i] > view->totals[highest] ? i : highest;
    }
    return highest;
}

void view_measure_totals(View *view, const double *weights)
{
    const size_t highest = view_highest_index(view);
    view->mean = 0;
    for (size_t i = 0; i < view->count; i++) {
        view->mean += weights[i] * (double)view->totals[i];
    }
    view->peak = view->totals[highest];
    view->peak_time = view->times[highest];
}

size_t view_peak_index(const View *view)
{
    size_t index = 0;
    while (index < view->count && view->totals[index] != view->peak) {
        index++;
    }
    return index;
}

Series *view_add_band(View *view, Band name, uint64_t *values, const double *weights)
{
    Series series = {.name = name};
    series.values = values;
    double square = 0;
    for (size_t i = 0; i < view->count; i++) {
        const double value = (double)values[i];
        series.peak = MAX(series.peak, values[i]);
        series.mean += weights[i] * value;
        square += weights[i] * value * value;
    }
    series.deviation = sqrt(fmax(0, square - series.mean * series.mean));
    g_array_append_val(view->bands, series);
    return series_at(view->bands, view->bands->len - 1);
}

Band view_plain_name(const char *key, const char *label, const char *detail)
{
    return (Band){.field = {[FIELD_KEY] = key,
                            [FIELD_FAMILY] = key,
                            [FIELD_LABEL] = label,
                            [FIELD_DETAIL] = detail}};
}

static int compare_own_bytes(const void *left, const void *right)
{
    return ORDER(((const StackNode *)right)->own, ((const StackNode *)left)->own);
}

GArray *view_owners(const View *view)
{
    GArray *owners = g_array_new(FALSE, FALSE, sizeof(StackNode));
    for (guint i = 0; i < view->nodes->len; i++) {
        if (g_array_index(view->nodes, StackNode, i).own > 0) {
            g_array_append_val(owners, g_array_index(view->nodes, StackNode, i));
        }
    }
    g_array_sort(owners, compare_own_bytes);
    return owners;
}

bool series_is_remainder(const Series *series)
{
    return strcmp(band_key(&series->name), REMAINDER_KEY) == 0;
}

GPtrArray *view_all_series(const View *view)
{
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < view->bands->len; i++) {
        if (!series_is_remainder(series_at(view->bands, i))) {
            g_ptr_array_add(all, series_at(view->bands, i));
        }
    }
    for (guint i = 0; i < view->folded->len; i++) {
        g_ptr_array_add(all, series_at(view->folded, i));
    }
    return all;
}

static int compare_rates(const void *left, const void *right)
{
    return ORDER((*(const Series *const *)right)->growth.rate,
                 (*(const Series *const *)left)->growth.rate);
}

GPtrArray *view_growing(const View *view)
{
    GPtrArray *growing = g_ptr_array_new();
    const GArray *const lists[] = {view->bands, view->folded};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            if (series_at(lists[list], i)->growth.growing) {
                g_ptr_array_add(growing, series_at(lists[list], i));
            }
        }
    }
    g_ptr_array_sort(growing, compare_rates);
    return growing;
}

bool view_leaks(const View *view)
{
    g_autoptr(GPtrArray) growing = view_growing(view);
    return growing->len > 0 || view->growth.growing;
}
