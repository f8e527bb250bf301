#include "analysis/gates/increase_gate.h"

#include "analysis/compare/noise.h"
#include "analysis/history/steps.h"
#include "analysis/words/findings.h"

#include <math.h>

/* A peak is a lone census if those beside it are lower by this share. */
static const double LONE_PEAK = 0.5;

static const char RECIPE[] =
    "for runs that repeat exactly, profile with +RTS -hT -l -i0 -A8m and give --clock allocation";

/* What one measure comes to. */
typedef struct {
    Measure measure;
    Outcome outcome;
    double rise, noise; /* fractions */
    Creep creep;
    bool unknown; /* one of the runs lacks the figure */
} Finding;

const Band *increase_name_bands(const Comparison *comparison, const Notation *notation,
                                Measure measure, bool fell, const char *lead, GString *text)
{
    g_autoptr(GPtrArray) risen = changes_moved(comparison->changes, measure, fell);
    for (guint i = 0; i < MIN(risen->len, (guint)NAMED_BANDS); i++) {
        const Change *change = risen->pdata[i];
        g_autofree char *label = findings_name(&change->name);
        g_string_append_printf(text, "%s%s (%s)", i == 0 ? lead : ", ", label,
                               show_value_change(notation, change_in(change, measure)).text);
    }
    return risen->len > 0 ? &((const Change *)risen->pdata[0])->name : NULL;
}

/* A creep that has failed a build, and has gone no further, is not reported again. */
static bool was_reported(const GArray *past, Measure measure, size_t from, double size)
{
    for (size_t i = from; i < past->len; i++) {
        const PastLabel *label = &g_array_index(past, PastLabel, i);
        if (label->failed && label->size[measure] * (1 + NEGLIGIBLE_DEVIATION) >= size) {
            return true;
        }
    }
    return false;
}

/* A step past the limit has failed on its own, and is no part of a creep. */
static Creep creep_up_to_run(const Comparison *comparison, Measure measure, double limit)
{
    const GArray *past = comparison->baseline->past;
    size_t first = past->len; /* of the labels that all have the figure */
    while (first > 0 && !isnan(g_array_index(past, PastLabel, first - 1).size[measure])) {
        first--;
    }
    const size_t count = past->len - first + 1;
    g_autofree double *logs = g_new(double, count);
    for (size_t i = 0; i + 1 < count; i++) {
        logs[i] = log_size(g_array_index(past, PastLabel, first + i).size[measure]);
    }
    logs[count - 1] = log_size(comparison->run->size[measure]);
    g_autoptr(GArray) steps = steps_find(logs, count);
    Creep creep = creep_find(logs, count, steps, limit, limit);
    creep.from += first;
    return creep.rise > 0 &&
                   !was_reported(past, measure, creep.from, comparison->run->size[measure])
               ? creep
               : (Creep){0};
}

static Finding judge_measure(const Comparison *comparison, Measure measure, double limit)
{
    const Reference *baseline = comparison->baseline;
    Finding finding = {
        measure, OUTCOME_PASSED, comparison->change[measure], baseline->noise[measure], {0}, false};
    if (isnan(finding.rise)) {
        return (Finding){measure, OUTCOME_UNDECIDED, .unknown = true};
    }
    /* A burst that the baselines' timers all missed is noise that they cannot show. */
    if (measure == MEASURE_PEAK && baseline->runs > 1 &&
        comparison->run->sampling_error[measure] > LONE_PEAK) {
        finding.noise =
            fmax(finding.noise, 1 / fmax(1 - comparison->run->sampling_error[measure], 1e-3) - 1);
    }
    if (finding.rise > limit * (1 + 1e-12) && finding.rise > finding.noise) {
        finding.outcome = OUTCOME_FAILED;
        return finding;
    }
    finding.creep = creep_up_to_run(comparison, measure, limit);
    if (finding.rise > 0.75 * finding.creep.rise) {
        finding.creep = (Creep){0}; /* it is this one run that is high */
    }
    if (finding.creep.rise > 0) {
        finding.outcome = OUTCOME_FAILED;
    } else if (finding.noise > fmax(limit, NEGLIGIBLE_DEVIATION) &&
               (1 + finding.rise) * (1 + finding.noise) > 1 + limit) {
        finding.outcome = OUTCOME_UNDECIDED;
    }
    return finding;
}

static double weight_of(const Finding *finding)
{
    return finding->outcome == OUTCOME_UNDECIDED
               ? finding->noise
               : fmax(finding->rise, finding->creep.rise > 0 ? finding->creep.rise : finding->rise);
}

static bool is_worse(const Finding *one, const Finding *other)
{
    return one->outcome != other->outcome
               ? outcome_severity(one->outcome) > outcome_severity(other->outcome)
               : weight_of(one) > weight_of(other);
}

static bool is_gated(const Gates *gates, const Comparison *comparison, Measure measure)
{
    return gates_measure(gates, measure) && !isnan(comparison->change[measure]);
}

bool increase_has_figure(const Gates *gates, const Comparison *comparison)
{
    return is_gated(gates, comparison, MEASURE_PEAK) || is_gated(gates, comparison, MEASURE_MEAN) ||
           is_gated(gates, comparison, MEASURE_ALLOCATION);
}

static void append_figures(GString *message, const Gates *gates, const Comparison *comparison,
                           const Notation *notation)
{
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (is_gated(gates, comparison, measure)) {
            text_join_printf(message, gates_measure(gates, MEASURE_ALLOCATION) ? ", " : " and ",
                             "%s %s (%s to %s)", MEASURE_NAMES[measure],
                             show_percent_change(comparison->change[measure]).text,
                             show_value(notation, comparison->baseline->centre->size[measure]).text,
                             show_value(notation, comparison->run->size[measure]).text);
        }
    }
}

/* One baseline cannot show the noise, but its own censuses can show that there is some. */
static const char *doubt_in(const Gates *gates, const Comparison *comparison, Outcome outcome)
{
    const RunSummary *run = comparison->run;
    const RunSummary *baseline = comparison->baseline->centre;
    const double limit = gates->max_increase_percent / 100;
    if (comparison->baseline->runs > 1) {
        return NULL;
    }
    if (run->origin.paced && baseline->origin.paced) {
        const bool timed_mean =
            run->clock != CLOCK_ALLOCATION && is_gated(gates, comparison, MEASURE_MEAN);
        return timed_mean ? "a mean over time varies with the machine's speed" : NULL;
    }
    bool sure_failure = false;
    bool unsure = false;
    for (Measure measure = 0; measure < MEASURE_ALLOCATION; measure++) {
        const double error = hypot(run->sampling_error[measure], baseline->sampling_error[measure]);
        const double margin = log1p(comparison->change[measure]) - log1p(limit);
        sure_failure |= is_gated(gates, comparison, measure) && margin > error + 0.1;
        unsure |= is_gated(gates, comparison, measure) && fabs(margin) < error;
    }
    return (outcome == OUTCOME_FAILED ? !sure_failure : unsure)
               ? "timed censuses can differ by this much between runs"
               : NULL;
}

static char *explain(const Finding *finding, const Comparison *comparison, Shown limit)
{
    const char *measure = MEASURE_NAMES[finding->measure];
    const Reference *baseline = comparison->baseline;
    if (finding->unknown) {
        return g_strdup_printf(
            "%s has no figure for the %s to compare",
            summary_has(comparison->run, finding->measure) ? "the baseline" : "this run", measure);
    }
    if (finding->creep.rise > 0) {
        g_autofree char *since =
            text_abridge(g_array_index(baseline->past, PastLabel,
                                       MIN(finding->creep.from, baseline->past->len - 1U))
                             .label,
                         NAME_CHARACTERS);
        return g_strdup_printf("the %s crept %s since %s, over the limit of %s%%", measure,
                               show_percent_change(finding->creep.rise).text, since, limit.text);
    }
    if (finding->outcome == OUTCOME_UNDECIDED) {
        return g_strdup_printf(
            "too noisy: by %zu baseline runs the %s can rise %s by chance, and the limit is %s%%",
            baseline->runs, measure, show_percent(finding->noise).text, limit.text);
    }
    g_autofree char *noise =
        finding->noise >= NEGLIGIBLE_DEVIATION && finding->outcome == OUTCOME_FAILED
            ? g_strdup_printf(" and the noise of %s", show_percent(finding->noise).text)
            : NULL;
    return g_strdup_printf("%s the limit of %s%%%s",
                           finding->outcome == OUTCOME_FAILED ? "over" : "within", limit.text,
                           text_or(noise, ""));
}

/* Sets *mixed if the gated measures do not all come out alike. */
static Finding worst_finding(const Gates *gates, const Comparison *comparison, bool *mixed)
{
    static const Measure PREFERRED[] = {MEASURE_MEAN, MEASURE_PEAK, MEASURE_ALLOCATION};
    Finding worst = {0};
    size_t judged = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PREFERRED); i++) {
        if (gates_measure(gates, PREFERRED[i])) {
            const Finding finding =
                judge_measure(comparison, PREFERRED[i], gates->max_increase_percent / 100);
            *mixed |= judged > 0 && finding.outcome != worst.outcome;
            worst = judged++ == 0 || is_worse(&finding, &worst) ? finding : worst;
        }
    }
    return worst;
}

/* The mean is weighted by allocation or by time, so it moves when work is added to one phase. */
static void explain_mean(GString *message, const Comparison *comparison, double limit)
{
    const double allocation = comparison->change[MEASURE_ALLOCATION];
    if (fabs(comparison->change[MEASURE_MEAN]) > limit &&
        fabs(comparison->change[MEASURE_PEAK]) < limit / 2 && fabs(allocation) > limit) {
        text_join_printf(message, "; ",
                         "the mean moved with allocation (%s) while the peak did not, so the work "
                         "may have shifted between phases with no more memory held",
                         show_percent_change(allocation).text);
    }
}

static void advise(GString *message, const Gates *gates, Answer *answer,
                   const Comparison *comparison, const Finding *worst)
{
    const bool of_censuses = worst->measure != MEASURE_ALLOCATION && !worst->unknown;
    const char *doubt = of_censuses ? doubt_in(gates, comparison, worst->outcome) : NULL;
    if (doubt != NULL) {
        answer_note(answer, NOTE_SAMPLING_DOUBT, doubt);
        text_join_printf(message, "; ", "note that %s", doubt);
    }
    const bool paced = comparison->run->origin.paced && comparison->run->clock == CLOCK_ALLOCATION;
    if (doubt != NULL || (worst->outcome == OUTCOME_UNDECIDED && !worst->unknown)) {
        text_join(message, "; ",
                  paced || !of_censuses ? "run on one thread, with fixed input" : RECIPE);
    }
    if (worst->outcome == OUTCOME_FAILED && gates->until_accepted && !gates->accept) {
        text_join(message, "; ", "if that is meant, record a build with --accept");
    }
}

Verdict increase_judge(const Gates *gates, Answer *answer, const Comparison *comparison,
                       GString *message)
{
    bool mixed = false;
    const Finding finding = worst_finding(gates, comparison, &mixed);
    const Finding *worst = &finding;
    const bool plain = worst->creep.rise == 0 && worst->outcome != OUTCOME_UNDECIDED;

    g_autofree char *reason =
        explain(worst, comparison, show_decimal(gates->max_increase_percent, 3));
    Verdict verdict = {GATE_MAX_INCREASE, worst->outcome, gates->max_increase_percent,
                       100 * (worst->creep.rise > 0 ? worst->creep.rise : worst->rise),
                       .brief = text_keep(answer->text, reason)};
    if (plain) {
        verdict.brief = text_keep_printf(answer->text, "%s %s, %s", MEASURE_NAMES[worst->measure],
                                         show_percent_change(worst->rise).text, reason);
    }
    append_figures(message, gates, comparison, &answer->notation);
    text_join(message, ": ", reason);
    if (plain && mixed) {
        text_join(message, " in the ", MEASURE_NAMES[worst->measure]);
    }
    const Band *guilty = worst->outcome == OUTCOME_FAILED
                             ? increase_name_bands(comparison, &answer->notation, worst->measure,
                                                   false, "; grown most: ", message)
                             : NULL;
    verdict.guilty = guilty != NULL ? *guilty : (Band){0};

    explain_mean(message, comparison, gates->max_increase_percent / 100);
    advise(message, gates, answer, comparison, worst);
    if (gates->accept && verdict.outcome != OUTCOME_PASSED) {
        verdict.outcome = OUTCOME_PASSED;
        verdict.brief = text_keep_printf(answer->text, "accepted, though %s", verdict.brief);
        text_join(message, "; ", "accepted as the new level");
    }
    return verdict;
}
