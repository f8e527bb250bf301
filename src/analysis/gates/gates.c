#include "analysis/gates/gates.h"

#include "analysis/gates/increase_gate.h"
#include "analysis/words/caption.h"
#include "analysis/words/growth_text.h"

#include <math.h>

/* --max-increase says nothing of a fall, so one of at least this fraction is mentioned too. */
static const double LARGE_FALL = 0.1;

static void add_verdict(GArray *verdicts, const Gates *gates, Answer *answer, Verdict verdict)
{
    if (!gate_has_evidence(gates, verdict.gate, answer)) {
        verdict = (Verdict){verdict.gate, .limit = verdict.limit, .value = (double)NAN};
    }
    verdict = verdict_settle(verdict, gate_gap(gates, verdict.gate, answer), answer->text);
    g_array_append_val(verdicts, verdict);
}

static int compare_at_peak(const void *left, const void *right)
{
    return ORDER((*(const Series *const *)right)->at_peak, (*(const Series *const *)left)->at_peak);
}

/* Appends the bands that are largest at the peak to `message`, and returns the largest. */
static Band name_largest_at_peak(const Answer *answer, GString *message)
{
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    g_ptr_array_sort(all, compare_at_peak);
    const char *lead =
        answer_goes_by_live(answer)
            ? "; the census counts only part of the live data, and its largest bands are: "
            : "; largest there: ";
    for (guint i = 0; i < MIN(all->len, (guint)NAMED_BANDS); i++) {
        const Series *band = all->pdata[i];
        g_autofree char *label = band_brief_title(&band->name);
        if (band->at_peak > 0) {
            g_string_append_printf(message, "%s%s (%s)", i == 0 ? lead : ", ", label,
                                   show_value(&answer->notation, (double)band->at_peak).text);
        }
    }
    return all->len > 0 ? ((const Series *)all->pdata[0])->name : (Band){0};
}

static Verdict judge_peak(const Gates *gates, Answer *answer)
{
    const WholeHeap whole = answer_whole_heap(answer);
    const bool by_live = answer_goes_by_live(answer);
    const bool failed = whole.peak > gates->max_peak;
    const Shown peak = show_value(&answer->notation, (double)whole.peak);
    const Shown limit = show_value(&answer->notation, (double)gates->max_peak);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "the peak of %s%s at %s is %s the limit of %s", peak.text,
                    by_live ? " of live data" : "",
                    show_moment(&answer->notation, answer->times[whole.peak_index]).text,
                    failed ? "over" : "within", limit.text);
    Verdict verdict = {GATE_MAX_PEAK, failed ? OUTCOME_FAILED : OUTCOME_PASSED,
                       (double)gates->max_peak, (double)whole.peak,
                       .brief =
                           text_keep_printf(answer->text, "peak %s, %s the limit of %s", peak.text,
                                            failed ? "over" : "within", limit.text)};
    if (failed) {
        if (g_str_equal(peak.text, limit.text)) {
            g_string_append_printf(
                message, " by %s",
                show_value(&answer->notation, (double)(whole.peak - gates->max_peak)).text);
        }
        verdict.guilty = name_largest_at_peak(answer, message);
    }
    verdict.message = text_keep(answer->text, message->str);
    return verdict;
}

/* Pacing enlarges the nursery and makes every collection a major one, which is not the program's
 * fault. So an unpaced run's size is used if there is one; otherwise the nursery is subtracted. */
static uint64_t resident_to_judge(const Answer *answer)
{
    const LaunchFacts *launch = &answer->origin.launch;
    if (launch->plain_resident > 0) {
        return launch->plain_resident;
    }
    const uint64_t peak =
        answer->runtime.resident > 0 ? answer->runtime.resident : answer->runtime.heap_size;
    return peak - MIN(peak, launch->pace);
}

static Verdict judge_resident(const Gates *gates, Answer *answer)
{
    const bool sampled = answer->runtime.resident > 0;
    const uint64_t peak = resident_to_judge(answer);
    const bool failed = peak > gates->max_resident;
    Verdict verdict = {
        GATE_MAX_RESIDENT, failed ? OUTCOME_FAILED : OUTCOME_PASSED, (double)gates->max_resident,
        (double)peak,
        .brief = text_keep_printf(
            answer->text, "%s size %s, %s the limit of %s", sampled ? "resident" : "heap",
            show_value(&answer->notation, (double)peak).text, failed ? "over" : "within",
            show_value(&answer->notation, (double)gates->max_resident).text)};
    g_autoptr(GString) message = g_string_new(verdict.brief);
    if (answer->origin.launch.plain_resident > 0) {
        text_join(message, ", ", "in a run without censuses");
    } else if (!sampled) {
        text_join(message, "; ",
                  "to check the resident size instead, use --run or --follow --pid PID");
    }
    verdict.message = text_keep(answer->text, message->str);
    return verdict;
}

static Verdict judge_leaks(Answer *answer)
{
    static const Outcome OUTCOMES[] = {
        [TREND_UNDECIDED] = OUTCOME_UNDECIDED, [TREND_GROWING] = OUTCOME_FAILED};
    g_autoptr(GPtrArray) growing = answer_bands_with(answer, TREND_GROWING);
    const Outcome outcome = answer->growth_check == GROWTH_CHECKED
                                ? OUTCOMES[answer_worst_trend(answer)]
                                : OUTCOME_UNDECIDED;
    Verdict verdict = {GATE_LEAK,
                       outcome,
                       0,
                       growing->len,
                       .brief =
                           outcome == OUTCOME_PASSED ? "no band is growing" : "no verdict on leaks",
                       .message = text_take(answer->text, growth_verdict(answer))};
    if (growing->len > 0) {
        verdict.guilty = ((const Series *)growing->pdata[0])->name;
        g_autofree char *label = growth_band_name(&verdict.guilty);
        verdict.brief = text_keep_printf(answer->text, "%s is growing", label);
    } else if (answer_worst_trend(answer) == TREND_GROWING) {
        verdict.brief = "the heap is growing";
    }
    return verdict;
}

static void judge_increase(const Gates *gates, Answer *answer, const Standing *standing,
                           GArray *verdicts)
{
    if (standing->lack == LACK_NONE) {
        add_verdict(verdicts, gates, answer, increase_judge(gates, answer, standing->comparison));
        return;
    }
    /* With no baseline, the run may become one, so it must still be well measured. */
    const char *gap = gate_gap(gates, GATE_MAX_INCREASE, answer);
    if (gap != NULL || lack_is_error(gates, standing->lack)) {
        const Verdict unjudged = {GATE_MAX_INCREASE, .limit = gates->max_increase_percent,
                                  .value = (double)NAN};
        const Verdict verdict = verdict_settle(unjudged, text_or(gap, standing->why), answer->text);
        g_array_append_val(verdicts, verdict);
    }
}

GArray *gates_judge(const Gates *gates, Answer *answer, const Standing *standing)
{
    GArray *verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    if (gates->limit_peak) {
        add_verdict(verdicts, gates, answer, judge_peak(gates, answer));
    }
    if (gates->limit_resident) {
        add_verdict(verdicts, gates, answer, judge_resident(gates, answer));
    }
    if (gates->limit_increase) {
        judge_increase(gates, answer, standing, verdicts);
    }
    if (gates->forbid_leaks) {
        add_verdict(verdicts, gates, answer, judge_leaks(answer));
    }
    return verdicts;
}

static void append_leak_change(GString *text, const Comparison *comparison)
{
    static const char *const WORDS[] = {[LEAK_CAME] = "now growing",
                                        [LEAK_WENT] = "no longer growing",
                                        [LEAK_STAYED] = "growing in both runs"};
    const LeakChange what = comparison_leak_change(comparison);
    text_join(text, " · ", WORDS[what]);
    if (what != LEAK_CAME && what != LEAK_WENT) {
        return;
    }
    for (guint i = 0, named = 0; i < comparison->changes->len && named < NAMED_BANDS - 1; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        if (change->growing != change->was_growing) {
            g_autofree char *label = band_brief_title(&change->name);
            g_string_append_printf(text, "%s%s", named++ == 0 ? ": " : ", ", label);
        }
    }
}

/* Appends the measure that changed most, and the bands that changed with it. */
static void append_main_change(GString *text, const Comparison *comparison,
                               const Notation *notation)
{
    Measure measure =
        fabs(comparison->change[MEASURE_PEAK]) >= fabs(comparison->change[MEASURE_MEAN]) - 0.01
            ? MEASURE_PEAK
            : MEASURE_MEAN;
    if (isnan(comparison->change[measure]) ||
        (fabs(comparison->change[measure]) < 0.01 &&
         fabs(comparison->change[MEASURE_ALLOCATION]) >= 0.01)) {
        measure = MEASURE_ALLOCATION;
    }
    const double change = comparison->change[measure];
    if (isnan(change)) {
        return;
    }
    if (fabs(change) < fmax(0.01, comparison->baseline->noise[measure])) {
        text_join(text, " · ",
                  fabs(change) < 0.01 ? "no change of 1% or more"
                                      : "no change beyond the baselines' noise");
        return;
    }
    text_join_printf(text, " · ", "the %s %s by %s", MEASURE_NAMES[measure],
                     change > 0 ? "rose" : "fell", show_percent(fabs(change)).text);
    increase_name_bands(comparison, notation, measure,
                        change<0, change> 0 ? " · grown most: " : " · shrunk most: ", text);
}

char *comparison_verdict(const Judgement *judgement, const Notation *notation)
{
    static const char *const WORDS[] = {"Passed", "Undecided", "Error in", "Failed"};
    const Comparison *comparison = judgement->comparison;
    if (comparison == NULL) {
        return NULL;
    }
    const Outcome worst = judgement_outcome(judgement);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        if (verdict->outcome == worst) {
            text_join_printf(text, " · ", "%s --%s: %s", WORDS[worst], gate_name(verdict->gate),
                             verdict->brief);
        }
    }
    const Measure measure = comparison->change[MEASURE_PEAK] > comparison->change[MEASURE_MEAN]
                                ? MEASURE_PEAK
                                : MEASURE_MEAN;
    if (worst == OUTCOME_FAILED && !comparison->of_runtime) {
        increase_name_bands(comparison, notation, measure, false, " · grown most: ", text);
    } else if (comparison->of_runtime) {
        return g_string_free(text, FALSE);
    } else if (judgement_on(judgement, GATE_MAX_INCREASE) == NULL ||
               MIN(comparison->change[MEASURE_PEAK], comparison->change[MEASURE_MEAN]) <
                   -LARGE_FALL) {
        append_main_change(text, comparison, notation);
    }
    append_leak_change(text, comparison);
    if (text->len > 0) {
        text->str[0] = g_ascii_toupper(text->str[0]);
    }
    return g_string_free(text, FALSE);
}
