#include "analysis/gates.h"

#include "analysis/caption.h"
#include "analysis/findings.h"
#include "analysis/increase.h"

enum { NAMED_BANDS = 3, NAME_CHARACTERS = 80 };

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[] = {"passed", "failed", "undecided"};
    return NAMES[outcome];
}

char *verdict_line(const Verdict *verdict)
{
    return g_strdup_printf("--%s %s: %s", verdict->gate, outcome_name(verdict->outcome),
                           verdict->message);
}

static void add_verdict(Answer *answer, Verdict verdict, GString *message)
{
    if (answer->origin.state != STATE_COMPLETE) {
        g_string_append_printf(message, "; judged on partial data, as the log is %s",
                               input_state_name(answer->origin.state));
    }
    verdict.message = text_keep(answer->text, message->str);
    g_array_append_val(answer->verdicts, verdict);
}

static int compare_at_peak(const void *left, const void *right)
{
    return ORDER((*(const Series *const *)right)->at_peak, (*(const Series *const *)left)->at_peak);
}

/* Returns the largest. */
static Band name_largest_at_peak(const Answer *answer, GString *message)
{
    g_autoptr(GPtrArray) all = answer_all_series(answer);
    g_ptr_array_sort(all, compare_at_peak);
    for (guint i = 0; i < MIN(all->len, (guint)NAMED_BANDS); i++) {
        const Series *band = all->pdata[i];
        g_autofree char *label = text_abridge(band_title(&band->name), NAME_CHARACTERS);
        if (band->at_peak > 0) {
            g_string_append_printf(message, "%s%s (%s)", i == 0 ? "; largest there: " : ", ", label,
                                   show_value(&answer->notation, (double)band->at_peak).text);
        }
    }
    return all->len > 0 ? ((const Series *)all->pdata[0])->name : (Band){0};
}

static void judge_peak(const Gates *gates, Answer *answer)
{
    const bool failed = answer->peak > gates->max_peak;
    const Shown peak = show_value(&answer->notation, (double)answer->peak);
    const Shown limit = show_value(&answer->notation, (double)gates->max_peak);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "the peak of %s at %s is %s the limit of %s", peak.text,
                    show_peak_time(answer).text, failed ? "over" : "within", limit.text);
    Verdict verdict = {"max-peak", failed ? OUTCOME_FAILED : OUTCOME_PASSED,
                       (double)gates->max_peak, (double)answer->peak,
                       .brief =
                           text_keep_printf(answer->text, "peak %s, %s the limit of %s", peak.text,
                                            failed ? "over" : "within", limit.text)};
    if (failed) {
        if (g_str_equal(peak.text, limit.text)) {
            g_string_append_printf(
                message, " by %s",
                show_value(&answer->notation, (double)(answer->peak - gates->max_peak)).text);
        }
        verdict.guilty = name_largest_at_peak(answer, message);
    }
    add_verdict(answer, verdict, message);
}

static void judge_leaks(const Gates *gates, Answer *answer)
{
    static const Outcome OUTCOMES[] = {
        [TREND_UNDECIDED] = OUTCOME_UNDECIDED, [TREND_GROWING] = OUTCOME_FAILED};
    g_autoptr(GPtrArray) growing = findings_with(answer, TREND_GROWING);
    Outcome outcome = OUTCOMES[findings_worst(answer)];
    if (answer->growth_check != GROWTH_CHECKED) {
        outcome = gates->strict ? OUTCOME_FAILED : OUTCOME_UNDECIDED;
    }
    g_autofree char *finding = findings_verdict(answer);
    g_autoptr(GString) message = g_string_new(finding);
    Verdict verdict = {"fail-on-leak", outcome, 0, growing->len,
                       .brief = outcome == OUTCOME_PASSED ? "no band is growing"
                                                          : "no verdict on leaks"};
    if (growing->len > 0) {
        verdict.guilty = ((const Series *)growing->pdata[0])->name;
        g_autofree char *label = text_abridge(band_title(&verdict.guilty), NAME_CHARACTERS);
        verdict.brief = text_keep_printf(answer->text, "%s is growing", label);
    } else if (findings_worst(answer) == TREND_GROWING) {
        verdict.brief = "the heap is growing";
    }
    add_verdict(answer, verdict, message);
}

void gates_judge(const Gates *gates, Answer *answer)
{
    if (gates->limit_peak) {
        judge_peak(gates, answer);
    }
    if (gates->limit_increase && answer->comparison != NULL) {
        g_autoptr(GString) message = g_string_new(NULL);
        add_verdict(answer, increase_judge(gates, answer, message), message);
    }
    if (gates->forbid_leaks) {
        judge_leaks(gates, answer);
    }
}

int outcome_severity(Outcome outcome)
{
    static const int SEVERITIES[] = {[OUTCOME_UNDECIDED] = 1, [OUTCOME_FAILED] = 2};
    return SEVERITIES[outcome];
}

Outcome answer_outcome(const Answer *answer)
{
    Outcome worst = OUTCOME_PASSED;
    for (guint i = 0; i < answer->verdicts->len; i++) {
        const Outcome outcome = g_array_index(answer->verdicts, Verdict, i).outcome;
        worst = outcome_severity(outcome) > outcome_severity(worst) ? outcome : worst;
    }
    return worst;
}

static void append_leak_change(GString *text, const Comparison *comparison)
{
    const char *what = comparison_leak_change(comparison);
    if (what == NULL) {
        return;
    }
    text_join(text, " · ",
              g_str_equal(what, "stayed") ? "both runs leak" : shown("a leak %s", what).text);
    for (guint i = 0, named = 0; i < comparison->changes->len && named < NAMED_BANDS - 1; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        if (change->growing != change->was_growing && !g_str_equal(what, "stayed")) {
            g_autofree char *label = text_abridge(band_title(&change->name), NAME_CHARACTERS);
            g_string_append_printf(text, "%s%s", named++ == 0 ? ": " : ", ", label);
        }
    }
}

char *comparison_verdict(const Answer *answer)
{
    static const char *const WORDS[] = {"Passed", "Failed", "Undecided"};
    const Comparison *comparison = answer->comparison;
    if (comparison == NULL) {
        return NULL;
    }
    const Outcome worst = answer_outcome(answer);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < answer->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(answer->verdicts, Verdict, i);
        if (verdict->outcome == worst) {
            text_join_printf(text, " · ", "%s --%s: %s", WORDS[worst], verdict->gate,
                             verdict->brief);
        }
    }
    const Measure measure = comparison->change[MEASURE_PEAK] > comparison->change[MEASURE_MEAN]
                                ? MEASURE_PEAK
                                : MEASURE_MEAN;
    if (worst == OUTCOME_FAILED ||
        (answer->verdicts->len == 0 && comparison->change[measure] >= 0.01)) {
        increase_name_bands(answer, measure,
                            text->len > 0 ? " · grown most: " : "Grown most: ", text);
    }
    append_leak_change(text, comparison);
    if (text->len > 0) {
        text->str[0] = g_ascii_toupper(text->str[0]);
    }
    return g_string_free(text, FALSE);
}
