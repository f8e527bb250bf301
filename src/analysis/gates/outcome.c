#include "analysis/gates/outcome.h"

#include "analysis/compare/conditions.h"
#include "analysis/words/growth_text.h"
#include "analysis/words/remark_text.h"

/* run_shortfall, except that a followed run may be partial. An interrupted run still falls short if
 * the gate `compares` it with a baseline. */
static const char *shortfall_for(const Gates *gates, const Answer *answer, bool compares)
{
    Coverage coverage = answer->coverage;
    const bool interrupted = answer->origin.launch.finish == FINISH_INTERRUPTED;
    if (gates->part_is_meant && !(compares && interrupted)) {
        coverage.window_inside = true;
    }
    return run_shortfall(&answer->origin, coverage);
}

static const char *resident_gap(const Gates *gates, const Answer *answer)
{
    if (answer->coverage.resident_cut && !gates->part_is_meant) {
        return "the file of resident sizes is cut short or damaged, so a part of the run is "
               "missing; record it again";
    }
    if (answer->runtime.resident == 0 && answer->runtime.heap_size == 0) {
        return "the log has neither resident nor heap sizes; use --run, or --follow with --pid";
    }
    return NULL;
}

static const char *leak_gap(Answer *answer)
{
    if (answer->growth_check != GROWTH_CHECKED) {
        return text_take(answer->text, growth_verdict(answer));
    }
    return text_take(answer->text, remark_text(answer, REMARK_NO_WORK));
}

static bool rests_on_censuses(const Gates *gates, Gate gate)
{
    if (gate == GATE_MAX_INCREASE) {
        return gates_measure(gates, MEASURE_PEAK) || gates_measure(gates, MEASURE_MEAN);
    }
    return gate != GATE_MAX_RESIDENT;
}

bool gate_has_evidence(const Gates *gates, Gate gate, const Answer *answer)
{
    return !rests_on_censuses(gates, gate) || !answer->remarks[REMARK_CENSUS_EXCEEDS_HEAP].made;
}

const char *gate_gap(const Gates *gates, Gate gate, Answer *answer)
{
    if (!gate_has_evidence(gates, gate, answer)) {
        return text_take(answer->text, remark_text(answer, REMARK_CENSUS_EXCEEDS_HEAP));
    }
    const char *shortfall = shortfall_for(gates, answer, gate == GATE_MAX_INCREASE);
    if (shortfall != NULL) {
        return shortfall;
    }
    if (rests_on_censuses(gates, gate) && answer_misses_heap(answer) &&
        !answer_goes_by_live(answer)) {
        return text_take(answer->text, remark_text(answer, REMARK_CENSUS_MISSES_HEAP));
    }
    if (gates->launched && answer->origin.format == FORMAT_PROCESS &&
        answer->count < GROWTH_MIN_CENSUSES) {
        return text_keep_printf(
            answer->text,
            "the run left time for only %s, which can miss its peak; run the program for longer, "
            "or link it with -rtsopts so that it can take censuses",
            show_counted(answer->count, "snapshot", "snapshots").text);
    }
    if (gate == GATE_MAX_RESIDENT) {
        return resident_gap(gates, answer);
    }
    return gate == GATE_LEAK ? leak_gap(answer) : NULL;
}

Verdict verdict_settle(Verdict verdict, const char *gap, GStringChunk *pool)
{
    if (gap == NULL) {
        return verdict;
    }
    if (verdict.outcome == OUTCOME_FAILED) {
        verdict.message = text_keep_printf(pool, "%s; judged on partial data", verdict.message);
        return verdict;
    }
    verdict.outcome = OUTCOME_ERROR;
    verdict.brief = "not measured";
    verdict.brief_is_change = false;
    verdict.message = text_keep_printf(pool, "not measured: %s", gap);
    return verdict;
}

bool lack_is_error(const Gates *gates, Lack lack)
{
    switch (lack) {
    case LACK_BENCHMARK:
        return gates->require_baseline && !gates->accept;
    case LACK_LEVEL:
        return (gates->limit_increase || gates->require_baseline || gates->strict) &&
               !gates->accept;
    case LACK_SENSE:
        return gates->limit_increase || gates->require_baseline;
    case LACK_NONE:
        break;
    }
    return false;
}

RunVerdict run_verdict(const Gates *gates, const Answer *answer, const Judgement *judgement,
                       const Standing *standing, const char **why)
{
    const Outcome worst = judgement_outcome(judgement);
    const Finish finish = answer->origin.launch.finish;
    const bool must_be_whole =
        gates->recorded || gates_any(gates) || (gates->launched && finish >= FINISH_FAILED);
    const char *shortfall = must_be_whole ? shortfall_for(gates, answer, false) : NULL;
    const Verdict *increase = judgement_on(judgement, GATE_MAX_INCREASE);
    *why = increase != NULL && increase->outcome == OUTCOME_ERROR ? NULL : standing->why;
    if (outcome_is_red(worst)) {
        return worst == OUTCOME_FAILED ? RUN_FAILED : RUN_ERROR;
    }
    if (shortfall != NULL) {
        *why = shortfall;
        return RUN_ERROR;
    }
    if (standing->lack != LACK_NONE) {
        return lack_is_error(gates, standing->lack) ? RUN_ERROR : RUN_NEW;
    }
    return worst == OUTCOME_UNDECIDED ? RUN_UNDECIDED : RUN_PASSED;
}

/* A launched run is one program of perhaps many in the build, so other benchmarks may be
 * missing. */
RunVerdict missing_verdict(const Gates *gates)
{
    return gates->strict && !gates->accept && !gates->launched ? RUN_ERROR : RUN_MISSING;
}
