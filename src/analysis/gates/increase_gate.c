#include "analysis/gates/increase_gate.h"

#include "analysis/compare/conditions.h"
#include "analysis/compare/noise.h"
#include "analysis/history/steps.h"
#include "analysis/words/growth_text.h"

#include <math.h>

static const char RECIPE[] = "for runs that repeat exactly, use --run --pace auto, or profile with "
                             "+RTS -hT -l -i0 -A8m and give --clock allocation";

/* The gate's result for one measure. */
typedef struct {
    Measure measure;
    Outcome outcome;
    double rise, noise; /* fractions */
    double sampling;    /* the rise that the places of the censuses could explain */
    Creep creep;
} MeasuredRise;

const Band *increase_name_bands(const Comparison *comparison, const Notation *notation,
                                Measure measure, bool fell, const char *lead, GString *text)
{
    g_autoptr(GPtrArray) risen = changes_moved(comparison->changes, measure, fell);
    for (guint i = 0; i < MIN(risen->len, (guint)NAMED_BANDS); i++) {
        const Change *change = risen->pdata[i];
        g_autofree char *label = growth_band_name(&change->name);
        g_string_append_printf(text, "%s%s (%s)", i == 0 ? lead : ", ", label,
                               show_value_change(notation, change_in(change, measure)).text);
    }
    return risen->len > 0 ? &((const Change *)risen->pdata[0])->name : NULL;
}

/* The creep over the history's past labels and this run. A step above `limit` is left out, since it
 * fails the gate by itself. */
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
    return creep;
}

/* The rise that sampling error alone could explain: this run may read too high, and the baseline
 * too low. Histories from hp2chart 1.2 store no errors, so this run's error stands in. */
static double sampling_error_between(const Comparison *comparison, Measure measure)
{
    const RunSummary *centre = comparison->baseline->centre;
    const double ours = fmin(comparison->run->sampling_error[measure], 0.999);
    const double theirs = centre->sampling_error[measure];
    return expm1(hypot(log1p(-ours), log1p(centre->abridged && theirs == 0 ? ours : theirs)));
}

/* A partial run can fail on its peak or allocation, which only rise, but not on its mean. */
static bool can_fail_on(const Comparison *comparison, Measure measure)
{
    const RunSummary *run = comparison->run;
    return !isnan(comparison->change[measure]) &&
           (measure != MEASURE_MEAN || run_shortfall(&run->origin, run->coverage) == NULL);
}

static MeasuredRise judge_measure(const Comparison *comparison, Measure measure, double limit)
{
    MeasuredRise risen = {measure,
                          OUTCOME_PASSED,
                          comparison->change[measure],
                          comparison->baseline->noise[measure],
                          sampling_error_between(comparison, measure),
                          {0}};
    if (!can_fail_on(comparison, measure)) {
        return risen;
    }
    if (risen.rise > limit * (1 + 1e-12) && risen.rise > risen.noise) {
        risen.outcome = risen.rise > risen.sampling ? OUTCOME_FAILED : OUTCOME_UNDECIDED;
        return risen;
    }
    risen.creep = creep_up_to_run(comparison, measure, limit);
    if (risen.rise > 0.75 * risen.creep.rise || risen.creep.rise <= risen.sampling) {
        risen.creep = (Creep){0}; /* it is this one run that is high, or it may be chance */
    }
    if (risen.creep.rise > 0) {
        risen.outcome = OUTCOME_FAILED;
    } else if (risen.noise > fmax(limit, NEGLIGIBLE_DEVIATION) &&
               (1 + risen.rise) * (1 + risen.noise) > 1 + limit) {
        risen.outcome = OUTCOME_UNDECIDED;
    }
    return risen;
}

static double weight_of(const MeasuredRise *risen)
{
    if (risen->outcome == OUTCOME_UNDECIDED) {
        return fmax(risen->noise, risen->rise);
    }
    return risen->creep.rise > 0 ? fmax(risen->rise, risen->creep.rise) : risen->rise;
}

static bool is_worse(const MeasuredRise *one, const MeasuredRise *other)
{
    return one->outcome != other->outcome ? one->outcome > other->outcome
                                          : weight_of(one) > weight_of(other);
}

static bool is_gated(const Gates *gates, const Comparison *comparison, Measure measure)
{
    return gates_measure(gates, measure) && !isnan(comparison->change[measure]);
}

bool increase_can_be_judged(const Gates *gates, const Comparison *comparison)
{
    bool lacks_one = false;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (!gates_measure(gates, measure)) {
            continue;
        }
        if (judge_measure(comparison, measure, gates->max_increase_percent / 100).outcome ==
            OUTCOME_FAILED) {
            return true;
        }
        lacks_one |= isnan(comparison->change[measure]) != 0;
    }
    return !lacks_one;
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

/* Whether a pass against one baseline run, which shows no noise, is within the sampling error. */
static bool passed_by_chance(const Gates *gates, const Comparison *comparison)
{
    bool unsure = false;
    for (Measure measure = 0; measure < MEASURE_ALLOCATION; measure++) {
        const double margin =
            log1p(gates->max_increase_percent / 100) - log1p(comparison->change[measure]);
        unsure |= is_gated(gates, comparison, measure) &&
                  margin < log1p(sampling_error_between(comparison, measure));
    }
    return unsure && comparison->baseline->runs == 1;
}

static char *explain(const MeasuredRise *risen, const Comparison *comparison, Shown limit)
{
    const char *measure = MEASURE_NAMES[risen->measure];
    const Reference *baseline = comparison->baseline;
    if (risen->creep.rise > 0) {
        g_autofree char *since =
            text_abridge(g_array_index(baseline->past, PastLabel,
                                       MIN(risen->creep.from, baseline->past->len - 1U))
                             .label,
                         NAME_CHARACTERS);
        return g_strdup_printf("the %s crept %s since %s, over the limit of %s%%", measure,
                               show_percent_change(risen->creep.rise).text, since, limit.text);
    }
    if (risen->outcome == OUTCOME_UNDECIDED && risen->sampling > risen->noise) {
        return g_strdup_printf(
            "too coarse: with these censuses the %s can rise %s by chance, and the limit is %s%%",
            measure, show_percent(risen->sampling).text, limit.text);
    }
    if (risen->outcome == OUTCOME_UNDECIDED) {
        return g_strdup_printf("too noisy: judging by %zu baseline runs, the %s can rise %s by "
                               "chance, and the limit is %s%%",
                               baseline->runs, measure, show_percent(risen->noise).text,
                               limit.text);
    }
    g_autofree char *noise =
        risen->noise >= NEGLIGIBLE_DEVIATION && risen->outcome == OUTCOME_FAILED
            ? g_strdup_printf(" and the noise of %s", show_percent(risen->noise).text)
            : NULL;
    return g_strdup_printf("%s the limit of %s%%%s",
                           risen->outcome == OUTCOME_FAILED ? "over" : "within", limit.text,
                           text_or(noise, ""));
}

/* Sets *mixed if the gated measures do not all come out alike. */
static MeasuredRise worst_rise(const Gates *gates, const Comparison *comparison, bool *mixed)
{
    static const Measure PREFERRED[] = {MEASURE_MEAN, MEASURE_PEAK, MEASURE_ALLOCATION};
    MeasuredRise worst = {0};
    size_t judged = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PREFERRED); i++) {
        if (is_gated(gates, comparison, PREFERRED[i])) {
            const MeasuredRise risen =
                judge_measure(comparison, PREFERRED[i], gates->max_increase_percent / 100);
            *mixed |= judged > 0 && risen.outcome != worst.outcome;
            if (judged++ == 0 || is_worse(&risen, &worst)) {
                worst = risen;
            }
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
                   const Comparison *comparison, const MeasuredRise *worst)
{
    static const char DOUBT[] = "censuses taken on a timer can differ by this much between runs";
    const bool doubtful = worst->outcome == OUTCOME_PASSED && passed_by_chance(gates, comparison);
    if (doubtful) {
        answer_note(answer, NOTE_SAMPLING_DOUBT, DOUBT);
        text_join_printf(message, "; ", "note that %s", DOUBT);
    }
    if (doubtful || worst->outcome == OUTCOME_UNDECIDED) {
        text_join(message, "; ",
                  worst->sampling > 0 ? RECIPE : "run on one thread, with fixed input");
    }
    if (worst->outcome == OUTCOME_FAILED && comparison->baseline->past->len > 0 && !gates->accept) {
        text_join(message, "; ", "if the increase is intended, record a build with --accept");
    }
}

Verdict increase_judge(const Gates *gates, Answer *answer, const Comparison *comparison)
{
    g_autoptr(GString) message = g_string_new(NULL);
    bool mixed = false;
    const MeasuredRise worst = worst_rise(gates, comparison, &mixed);
    const bool plain = worst.creep.rise == 0 && worst.outcome != OUTCOME_UNDECIDED;

    g_autofree char *reason =
        explain(&worst, comparison, show_decimal(gates->max_increase_percent, 3));
    Verdict verdict = {GATE_MAX_INCREASE,
                       worst.outcome,
                       gates->max_increase_percent,
                       100 * (worst.creep.rise > 0 ? worst.creep.rise : worst.rise),
                       .brief = text_keep(answer->text, reason),
                       .brief_is_change = plain};
    if (plain) {
        verdict.brief = text_keep_printf(answer->text, "%s %s, %s", MEASURE_NAMES[worst.measure],
                                         show_percent_change(worst.rise).text, reason);
    }
    append_figures(message, gates, comparison, &answer->notation);
    text_join(message, " ", comparison->run->by_live ? "in live data" : NULL);
    text_join(message, ": ", reason);
    if (plain && mixed) {
        text_join(message, " in the ", MEASURE_NAMES[worst.measure]);
    }
    const Band *guilty = worst.outcome == OUTCOME_FAILED
                             ? increase_name_bands(comparison, &answer->notation, worst.measure,
                                                   false, "; grown most: ", message)
                             : NULL;
    verdict.guilty = guilty != NULL ? *guilty : (Band){0};

    explain_mean(message, comparison, gates->max_increase_percent / 100);
    advise(message, gates, answer, comparison, &worst);
    if (gates->accept && verdict.outcome != OUTCOME_PASSED) {
        verdict.outcome = OUTCOME_PASSED;
        verdict.brief_is_change = false;
        verdict.brief = text_keep_printf(answer->text, "accepted, though %s", verdict.brief);
        text_join(message, "; ", "accepted as the new level");
    }
    verdict.message = text_keep(answer->text, message->str);
    return verdict;
}
