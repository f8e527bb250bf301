#include "analysis/gates.h"

#include "analysis/caption.h"
#include "analysis/findings.h"

#include <math.h>

enum { NAMED_BANDS = 3, NAME_CHARACTERS = 80 };

typedef struct {
    const Band *name;
    double amount;
} Culprit;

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

static int compare_culprits(const void *left, const void *right)
{
    return ORDER(((const Culprit *)right)->amount, ((const Culprit *)left)->amount);
}

static void name_culprits(GString *message, const char *lead, GArray *culprits,
                          const Answer *answer, Shown (*show)(const Notation *, double))
{
    g_array_sort(culprits, compare_culprits);
    for (guint i = 0; i < MIN(culprits->len, (guint)NAMED_BANDS); i++) {
        const Culprit *culprit = &g_array_index(culprits, Culprit, i);
        if (culprit->amount > 0) {
            g_autofree char *label = text_abridge(band_title(culprit->name), NAME_CHARACTERS);
            g_string_append_printf(message, "%s%s (%s)", i == 0 ? lead : ", ", label,
                                   show(&answer->notation, culprit->amount).text);
        }
    }
}

static void judge_peak(const Gates *gates, Answer *answer)
{
    const bool failed = answer->peak > gates->max_peak;
    const Shown peak = show_value(&answer->notation, (double)answer->peak);
    const Shown limit = show_value(&answer->notation, (double)gates->max_peak);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "the peak of %s at %s is %s the limit of %s", peak.text,
                    show_peak_time(answer).text, failed ? "over" : "within", limit.text);
    if (failed) {
        if (g_str_equal(peak.text, limit.text)) {
            g_string_append_printf(
                message, " by %s",
                show_value(&answer->notation, (double)(answer->peak - gates->max_peak)).text);
        }
        g_autoptr(GPtrArray) all = answer_all_series(answer);
        g_autoptr(GArray) culprits = g_array_new(FALSE, FALSE, sizeof(Culprit));
        for (guint i = 0; i < all->len; i++) {
            const Series *band = all->pdata[i];
            const Culprit culprit = {&band->name, (double)band->at_peak};
            g_array_append_val(culprits, culprit);
        }
        name_culprits(message, "; largest there: ", culprits, answer, show_value);
    }
    add_verdict(answer,
                (Verdict){"max-peak", failed ? OUTCOME_FAILED : OUTCOME_PASSED,
                          (double)gates->max_peak, (double)answer->peak, NULL},
                message);
}

static void judge_increase(const Gates *gates, Answer *answer)
{
    const RunSummary *before = answer->comparison->baseline;
    const double of_peak = answer->comparison->peak_change;
    const double of_mean = answer->comparison->mean_change;
    const double percent = 100 * fmax(of_peak, of_mean);
    const bool failed = percent > gates->max_increase_percent * (1 + 1e-12);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(
        message, "peak %s (%s to %s) and mean %s (%s to %s): %s the limit of %s%%",
        show_percent_change(of_peak).text, show_value(&answer->notation, (double)before->peak).text,
        show_value(&answer->notation, (double)answer->peak).text, show_percent_change(of_mean).text,
        show_value(&answer->notation, before->mean).text,
        show_value(&answer->notation, answer->mean).text, failed ? "over" : "within",
        show_decimal(gates->max_increase_percent, 3).text);
    if (failed) {
        g_autoptr(GArray) culprits = g_array_new(FALSE, FALSE, sizeof(Culprit));
        for (guint i = 0; i < answer->comparison->changes->len; i++) {
            const Change *change = &g_array_index(answer->comparison->changes, Change, i);
            const Culprit culprit = {&change->name, of_peak > of_mean ? change_in_peak(change)
                                                                      : change_in_mean(change)};
            g_array_append_val(culprits, culprit);
        }
        name_culprits(message, "; grown most: ", culprits, answer, show_value_change);
    }
    add_verdict(answer,
                (Verdict){"max-increase", failed ? OUTCOME_FAILED : OUTCOME_PASSED,
                          gates->max_increase_percent, percent, NULL},
                message);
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
    add_verdict(answer, (Verdict){"fail-on-leak", outcome, 0, growing->len, NULL}, message);
}

void gates_judge(const Gates *gates, Answer *answer)
{
    if (gates->limit_peak) {
        judge_peak(gates, answer);
    }
    if (gates->limit_increase) {
        judge_increase(gates, answer);
    }
    if (gates->forbid_leaks) {
        judge_leaks(gates, answer);
    }
}
