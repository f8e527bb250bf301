#include "analysis/gates/verdict.h"

const char *gate_name(Gate gate)
{
    static const char *const NAMES[] = {"max-peak", "max-increase", "fail-on-leak", "max-resident"};
    return NAMES[gate];
}

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[] = {"passed", "failed", "undecided"};
    return NAMES[outcome];
}

int outcome_severity(Outcome outcome)
{
    static const int SEVERITIES[] = {[OUTCOME_UNDECIDED] = 1, [OUTCOME_FAILED] = 2};
    return SEVERITIES[outcome];
}

Verdict verdict_keep(GStringChunk *pool, Verdict verdict)
{
    verdict.brief = text_keep(pool, verdict.brief);
    verdict.message = text_keep(pool, verdict.message);
    verdict.guilty = band_keep(pool, &verdict.guilty);
    return verdict;
}

char *verdict_line(const Verdict *verdict)
{
    return g_strdup_printf("--%s %s: %s", gate_name(verdict->gate), outcome_name(verdict->outcome),
                           verdict->message);
}

Judgement judgement_of(const Comparison *comparison, const GArray *verdicts)
{
    return (Judgement){comparison, (const Verdict *)(const void *)verdicts->data, verdicts->len};
}

Outcome judgement_outcome(const Judgement *judgement)
{
    Outcome worst = OUTCOME_PASSED;
    for (size_t i = 0; i < judgement->verdict_count; i++) {
        const Outcome outcome = judgement->verdicts[i].outcome;
        worst = outcome_severity(outcome) > outcome_severity(worst) ? outcome : worst;
    }
    return worst;
}

const Verdict *judgement_on(const Judgement *judgement, Gate gate)
{
    for (size_t i = 0; i < judgement->verdict_count; i++) {
        if (judgement->verdicts[i].gate == gate) {
            return &judgement->verdicts[i];
        }
    }
    return NULL;
}
