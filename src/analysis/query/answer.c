#include "analysis/query/answer.h"

#include <math.h>

Answer *answer_new(const char *file)
{
    Answer *answer = g_new0(Answer, 1);
    answer->text = g_string_chunk_new(1024);
    answer->file = text_keep_bytes(answer->text, bytes_of(file));
    answer->selection = answer->subject = answer->headline = "";
    answer->bands = series_array_new();
    answer->folded = series_array_new();
    answer->table = series_array_new();
    answer->markers = g_array_new(FALSE, FALSE, sizeof(TimedMarker));
    answer->overlays = overlay_array_new();
    answer->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    answer->warnings = warnings_new();
    return answer;
}

void answer_free(Answer *answer)
{
    GArray *const arrays[] = {answer->bands,   answer->folded,   answer->table,
                              answer->markers, answer->overlays, answer->notes};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_array_unref(arrays[i]);
    }
    if (answer->details != NULL) {
        answer->free_details(answer->details);
    }
    g_ptr_array_unref(answer->warnings);
    g_string_chunk_free(answer->text);
    g_free(answer->times);
    g_free(answer->seconds);
    g_free(answer->intervals);
    g_free(answer->totals);
    g_free(answer->live.values);
    g_free(answer);
}

void answer_detach(Answer *answer)
{
    GArray *const lists[] = {answer->bands, answer->folded, answer->table};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            Band *name = &series_at(lists[list], i)->name;
            *name = band_keep(answer->text, name);
        }
    }
    for (guint i = 0; i < answer->markers->len; i++) {
        TimedMarker *marker = &g_array_index(answer->markers, TimedMarker, i);
        marker->label = text_keep(answer->text, marker->label);
    }
    answer->origin = origin_keep(answer->text, answer->origin);
}

void answer_set_origin(Answer *answer, Origin origin, ClockFacts clock)
{
    static const Along ALONG[CLOCK_KIND_COUNT] = {
        [CLOCK_ALLOCATION] = ALONG_BYTES, [CLOCK_CENSUS] = ALONG_CENSUSES};
    answer->origin = origin;
    answer->clock = clock;
    answer->notation = notation_for(ALONG[clock.kind], origin.value_unit, origin.time_unit);
}

void answer_set_count(Answer *answer, size_t count)
{
    answer->count = count;
    answer->times = g_new0(double, count);
    answer->seconds = answer->clock.kind == CLOCK_ALLOCATION ? g_new0(double, count) : NULL;
    answer->totals = g_new0(uint64_t, count);
}

void answer_note(Answer *answer, NoteCode code, const char *detail)
{
    g_autofree char *text = note_text((Note){code, detail});
    for (guint i = 0; i < answer->notes->len; i++) {
        g_autofree char *said = note_text(g_array_index(answer->notes, Note, i));
        if (g_str_equal(said, text)) {
            return;
        }
    }
    const Note note = {code, text_keep(answer->text, detail)};
    g_array_append_val(answer->notes, note);
}

void answer_warn(Answer *answer, WarningCode code, const char *const *details)
{
    warnings_add(answer->warnings, code, answer->file, 0, details);
}

double *answer_weights(const Answer *answer)
{
    const size_t last = answer->count - 1;
    const double span = answer->times[last] - answer->times[0];
    double *weights = g_new(double, answer->count);
    for (size_t i = 0; i <= last; i++) {
        const double around = answer->times[MIN(i + 1, last)] - answer->times[i > 0 ? i - 1 : 0];
        weights[i] = span > 0 ? around / (2 * span) : 1 / (double)answer->count;
    }
    return weights;
}

void answer_measure_totals(Answer *answer, const double *weights)
{
    const size_t highest = answer_peak_index(answer);
    answer->mean = 0;
    for (size_t i = 0; i < answer->count; i++) {
        answer->mean += weights[i] * (double)answer->totals[i];
    }
    answer->peak = answer->totals[highest];
    answer->peak_time = answer->times[highest];
}

size_t answer_peak_index(const Answer *answer)
{
    return values_highest_index(answer->totals, answer->count);
}

Series *answer_add_band(Answer *answer, Band name, uint64_t *values, const double *weights)
{
    const Series series = series_measured(name, values, weights, answer->count);
    g_array_append_val(answer->bands, series);
    return series_at(answer->bands, answer->bands->len - 1);
}

GPtrArray *answer_all_series(const Answer *answer)
{
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < answer->bands->len; i++) {
        if (!band_is_remainder(&series_at(answer->bands, i)->name)) {
            g_ptr_array_add(all, series_at(answer->bands, i));
        }
    }
    for (guint i = 0; i < answer->folded->len; i++) {
        g_ptr_array_add(all, series_at(answer->folded, i));
    }
    return all;
}

static int compare_rates(const void *left, const void *right)
{
    return ORDER(known_rate((*(const Series *const *)right)->growth),
                 known_rate((*(const Series *const *)left)->growth));
}

static int compare_peaks(const void *left, const void *right)
{
    return ORDER((*(const Series *const *)right)->peak, (*(const Series *const *)left)->peak);
}

GPtrArray *answer_bands_with(const Answer *answer, Trend trend)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        if (((const Series *)all->pdata[i])->growth.trend == trend) {
            g_ptr_array_add(found, all->pdata[i]);
        }
    }
    g_ptr_array_sort(found, trend == TREND_ROSE_AND_FELL ? compare_peaks : compare_rates);
    return found;
}

WholeHeap answer_whole_heap(const Answer *answer)
{
    const Series *live = &answer->live;
    if (answer_goes_by_live(answer)) {
        return (WholeHeap){live->values, live->peak,
                           values_highest_index(live->values, answer->count), live->mean,
                           live->growth};
    }
    return (WholeHeap){answer->totals, answer->peak, answer_peak_index(answer), answer->mean,
                       answer->growth};
}

void answer_discredit(Answer *answer, Remark excess)
{
    GArray *const lists[] = {answer->bands, answer->folded, answer->table};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            series_at(lists[list], i)->growth = (Growth){0};
        }
    }
    answer->growth = (Growth){0};
    answer->growth_check = GROWTH_NO_EVIDENCE;
    answer->remarks[REMARK_CENSUS_EXCEEDS_HEAP] = excess;
}

Trend answer_worst_trend(const Answer *answer)
{
    Trend worst = answer->growth.trend;
    if (answer_goes_by_live(answer)) {
        worst = MAX(worst, answer->live.growth.trend);
    }
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    for (guint i = 0; i < all->len; i++) {
        worst = MAX(worst, ((const Series *)all->pdata[i])->growth.trend);
    }
    return worst;
}

Trend answer_trend(const Answer *answer)
{
    const Trend least =
        answer_misses_heap(answer) && !answer_goes_by_live(answer) ? TREND_UNDECIDED : TREND_STEADY;
    return answer->growth_check == GROWTH_CHECKED ? MAX(least, answer_worst_trend(answer))
                                                  : TREND_UNDECIDED;
}

void answer_mark_namesakes(Answer *answer)
{
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < all->len; i++) {
        Band *band = &((Series *)all->pdata[i])->name;
        Band *other = g_hash_table_lookup(first, band_title(band));
        if (band->field[FIELD_MODULE] != NULL && other == NULL) {
            g_hash_table_insert(first, (void *)band_title(band), band);
        } else if (band->field[FIELD_MODULE] != NULL &&
                   !g_str_equal(band->field[FIELD_MODULE], other->field[FIELD_MODULE])) {
            band->has_namesake = other->has_namesake = true;
        }
    }
}
