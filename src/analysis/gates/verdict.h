/* The conditions on which a build fails, and what each made of a run. */
#pragma once

#include "analysis/compare/compare.h"

typedef enum { GATE_MAX_PEAK, GATE_MAX_INCREASE, GATE_LEAK, GATE_MAX_RESIDENT } Gate;

typedef struct {
    bool limit_peak, limit_resident, limit_increase, forbid_leaks;
    uint64_t max_peak, max_resident;
    double max_increase_percent;
    unsigned gate_on; /* a bit for each Measure whose increase is limited; 0 for peak and mean */
    bool accept;      /* this run is the new level */
    bool require_baseline; /* even for a new benchmark */
    bool strict;           /* every benchmark of the baseline must run, and every log be whole */
    bool recorded;         /* the verdict goes into a history, even if there is no gate */
    bool launched;         /* we started the program */
    bool part_is_meant;    /* the run is followed, and is judged as far as it has come */
} Gates;

static inline bool gates_measure(const Gates *gates, Measure measure)
{
    return gates->gate_on != 0 ? (gates->gate_on >> measure & 1U) != 0
                               : measure != MEASURE_ALLOCATION;
}

/* True if the gates can judge only a log that has censuses. */
static inline bool gates_need_censuses(const Gates *gates)
{
    return gates->limit_peak || gates->forbid_leaks ||
           (gates->limit_increase && !gates_measure(gates, MEASURE_ALLOCATION));
}

static inline bool gates_any(const Gates *gates)
{
    return gates->limit_peak || gates->limit_resident || gates->limit_increase ||
           gates->forbid_leaks;
}

/* From the best to the worst. outcome.h has the rule that chooses one. */
typedef enum { OUTCOME_PASSED, OUTCOME_UNDECIDED, OUTCOME_ERROR, OUTCOME_FAILED } Outcome;

static inline bool outcome_is_red(Outcome outcome)
{
    return outcome >= OUTCOME_ERROR;
}

typedef struct {
    Gate gate;
    Outcome outcome;
    double limit, value;
    const char *brief;    /* a few words on what decided it */
    const char *message;  /* one sentence with the limit, the value and the bands */
    bool brief_is_change; /* the brief says only by how much a measure rose */
    Band guilty; /* the band most to blame for a failure; its key is NULL if there is none */
} Verdict;

/* A run's comparison and verdicts, which it borrows. All zero is a run that was not judged. */
typedef struct {
    const Comparison *comparison; /* NULL without a baseline */
    const Verdict *verdicts;
    size_t verdict_count;
} Judgement;

/* How many bands a verdict names. */
enum { NAMED_BANDS = 3 };

/* The name of the gate's option, without the dashes. */
const char *gate_name(Gate gate);
const char *outcome_name(Outcome outcome);

/* A copy whose strings belong to `pool`. */
Verdict verdict_keep(GStringChunk *pool, Verdict verdict);
/* "--max-peak failed: the peak of…". The caller frees it. */
char *verdict_line(const Verdict *verdict);

/* `verdicts` are of Verdict. */
Judgement judgement_of(const Comparison *comparison, const GArray *verdicts);
/* The worst of its verdicts; passed if it has none. */
Outcome judgement_outcome(const Judgement *judgement);
/* The verdict of `gate`; NULL if it was not applied. */
const Verdict *judgement_on(const Judgement *judgement, Gate gate);
