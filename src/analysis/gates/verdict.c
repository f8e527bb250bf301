#include "analysis/gates/verdict.h"

const char *gate_name(Gate gate)
{
    static const char *const NAMES[] = {
        [GATE_MAX_PEAK] = "max-peak",
        [GATE_MAX_INCREASE] = "max-increase",
        [GATE_LEAK] = "fail-on-leak",
        [GATE_MAX_RESIDENT] = "max-resident",
    };
    return NAMES[gate];
}

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[] = {"passed", "undecided", "error", "failed"};
    return NAMES[outcome];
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
        worst = MAX(worst, judgement->verdicts[i].outcome);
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
