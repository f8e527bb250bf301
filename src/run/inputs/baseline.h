/* The earlier runs that the inputs are compared with. */
#pragma once

#include "run/inputs/input.h"
#include "run/messages.h"

/* All that --baseline names. It does not change once it is loaded. */
typedef struct Baselines Baselines;

/* NULL, with a failure among the messages, if one cannot be read. */
Baselines *baselines_load(const Plan *plan, GPtrArray *messages);
void baselines_free(Baselines *baselines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baselines, baselines_free)

/* Of const char *: the files in its directories, which must not be overwritten. */
const GPtrArray *baselines_files(const Baselines *baselines);

/* Of char *: the benchmarks that it has, and that none of `names` stands for. */
GPtrArray *baselines_missing(const Baselines *baselines, const GPtrArray *names);

/* What one input is compared with. It borrows from the baselines. */
typedef struct {
    Reference *reference;   /* NULL if they have nothing of that name */
    const Sketch *sketch;   /* of the most typical run; NULL if it is from a history */
    Comparison *comparison; /* with that; it lasts only as long as the input's charts */
    char *uncompared;       /* why there is no reference, or else NULL */
    bool unusable;          /* it has runs of that name, though */
    GPtrArray *runs;        /* that were read for this input alone */
} Baseline;

/* Compares `answer` with what the baselines have for it, if anything. `names` are what the run may
 * be called, the best first, ending in NULL. */
bool baseline_compare(Baseline *baseline, const Baselines *baselines, const char *const *names,
                      Answer *answer, GError **error);
void baseline_clear(Baseline *baseline);
