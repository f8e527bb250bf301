#include "analysis/gates/overview.h"

#include "analysis/compare/summarise.h"

#include <math.h>

OverviewRow *overview_row_new(const char *name, const char *file, RunVerdict verdict)
{
    GStringChunk *pool = g_string_chunk_new(256);
    OverviewRow *row = g_new(OverviewRow, 1);
    *row = (OverviewRow){text_keep_bytes(pool, bytes_of(name)),
                         file != NULL ? text_keep_bytes(pool, bytes_of(file)) : NULL, verdict,
                         .gates = g_array_new(FALSE, FALSE, sizeof(Verdict)), .text = pool};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        row->size[measure] = row->change[measure] = (double)NAN;
    }
    return row;
}

void overview_row_free(OverviewRow *row)
{
    g_array_unref(row->gates);
    g_string_chunk_free(row->text);
    g_free(row);
}

static char *status_of(const Answer *answer, Trend trend)
{
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    GString *text = g_string_new(NULL);
    const WholeHeap whole = answer_whole_heap(answer);
    g_string_printf(text, "heap %s",
                    show_value(&answer->notation, (double)whole.values[answer->count - 1]).text);
    text_join(text, " · ", trend_name(trend));
    text_join(text, " ",
              trend == TREND_GROWING ? show_rate(&answer->notation, whole.growth.rate).text : NULL);
    text_join(text, " in ",
              growing->len > 0 ? band_title(&((const Series *)growing->pdata[0])->name) : NULL);
    text_join(text, " · ", show_counted(answer->count, "census", "censuses").text);
    return g_string_free(text, FALSE);
}

void overview_row_fill(OverviewRow *row, const Gates *gates, const Answer *answer,
                       const Judgement *judgement, const Standing *standing)
{
    const Comparison *comparison = judgement->comparison;
    const char *why = NULL;
    row->verdict = run_verdict(gates, answer, judgement, standing, &why);
    row->error = text_keep(row->text, why);
    row->notation = answer->notation;
    answer_sizes(answer, row->size);
    row->trend = answer_trend(answer);
    row->status = answer->count > 0 ? text_take(row->text, status_of(answer, row->trend)) : NULL;
    row->compared = comparison != NULL;
    for (Measure measure = 0; comparison != NULL && measure < MEASURE_COUNT; measure++) {
        row->baseline_size[measure] = comparison->baseline->centre->size[measure];
        row->change[measure] = comparison->change[measure];
        row->noise[measure] = comparison->baseline->noise[measure];
        row->leak_change = comparison_leak_change(comparison);
    }
    for (guint i = 0; i < judgement->verdict_count; i++) {
        const Verdict verdict = verdict_keep(row->text, judgement->verdicts[i]);
        g_array_append_val(row->gates, verdict);
    }
}

const Verdict *overview_row_gate(const OverviewRow *row)
{
    static const Outcome OUTCOMES[RUN_VERDICT_COUNT] = {[RUN_FAILED] = OUTCOME_FAILED,
                                                        [RUN_ERROR] = OUTCOME_ERROR,
                                                        [RUN_UNDECIDED] = OUTCOME_UNDECIDED};
    for (guint i = 0; row->verdict <= RUN_UNDECIDED && i < row->gates->len; i++) {
        if (g_array_index(row->gates, Verdict, i).outcome == OUTCOMES[row->verdict]) {
            return &g_array_index(row->gates, Verdict, i);
        }
    }
    return NULL;
}

/* In tenths of a percent, so that rows which show the same change keep their order. */
static double rise_of(const OverviewRow *row)
{
    const double rise = fmax(row->change[MEASURE_PEAK], row->change[MEASURE_MEAN]);
    const Judgement judgement = judgement_of(NULL, row->gates);
    const Verdict *gate = judgement_on(&judgement, GATE_MAX_INCREASE);
    const double most = gate != NULL ? fmax(rise, gate->value / 100) : rise;
    return isnan(most) ? 0 : round(1000 * most);
}

static int compare_rows(const void *left_row, const void *right_row)
{
    const OverviewRow *left = *(const OverviewRow *const *)left_row;
    const OverviewRow *right = *(const OverviewRow *const *)right_row;
    return left->verdict != right->verdict ? ORDER(left->verdict, right->verdict)
                                           : ORDER(rise_of(right), rise_of(left));
}

void overview_sort(GPtrArray *rows)
{
    g_ptr_array_sort(rows, compare_rows);
}

size_t overview_count(const GPtrArray *rows, RunVerdict verdict)
{
    size_t count = 0;
    for (guint i = 0; i < rows->len; i++) {
        count += ((const OverviewRow *)rows->pdata[i])->verdict == verdict;
    }
    return count;
}

char *overview_title(const GPtrArray *rows)
{
    const size_t failed = overview_count(rows, RUN_FAILED);
    const size_t errors = overview_count(rows, RUN_ERROR);
    const size_t ran = rows->len - overview_count(rows, RUN_MISSING);
    const Shown all = show_counted(ran, "benchmark", "benchmarks");
    if (overview_count(rows, RUN_NEW) == ran) {
        return g_strdup("Memory: nothing was compared");
    }
    if (failed > 0) {
        return g_strdup_printf(
            "Memory: %s of %s failed%s", show_count(failed).text, all.text,
            errors > 0 ? shown(", and %s could not be judged", show_count(errors).text).text : "");
    }
    return errors > 0 ? g_strdup_printf("Memory: %s of %s could not be judged",
                                        show_count(errors).text, all.text)
                      : g_strdup_printf("Memory: no failure in %s", all.text);
}

char *overview_tally(const GPtrArray *rows)
{
    GString *text = g_string_new(NULL);
    for (RunVerdict verdict = 0; verdict < RUN_VERDICT_COUNT; verdict++) {
        const size_t count = overview_count(rows, verdict);
        if (count > 0) {
            text_join_printf(text, " · ", "%s %s", show_count(count).text,
                             verdict == RUN_ERROR ? "could not be judged"
                                                  : run_verdict_words(verdict));
        }
    }
    return g_string_free(text, FALSE);
}

const char *run_verdict_words(RunVerdict verdict)
{
    return verdict == RUN_NEW ? "not compared" : run_verdict_name(verdict);
}

const char *run_verdict_name(RunVerdict verdict)
{
    static const char *const NAMES[RUN_VERDICT_COUNT] = {"failed",  "error", "undecided",
                                                         "missing", "new",   "passed"};
    return NAMES[verdict];
}
