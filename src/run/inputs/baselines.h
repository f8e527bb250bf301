/* All that --baseline names: logs, JSON, directories of those, and histories. */
#pragma once

#include "run/inputs/input.h"
#include "run/messages.h"

/* An earlier run that was given as a log or as JSON. */
typedef struct {
    RunSummary *summary;
    Sketch *sketch;      /* may be NULL */
    GPtrArray *warnings; /* from reading it */
    char *path;
    bool is_log; /* so it is put to the same question as the inputs, on any clock */
} PastRun;

/* It does not change once it is loaded. */
typedef struct {
    const Plan *plan;
    const Query *query;   /* that is put to those that are logs */
    GPtrArray *runs;      /* of PastRun, which hold for every input */
    GPtrArray *folders;   /* of arrays of paths, each in order */
    GPtrArray *files;     /* all those paths */
    GPtrArray *histories; /* of History */
} Baselines;

/* NULL, with a failure among the messages, if one cannot be read. */
Baselines *baselines_load(const Plan *plan, const Query *query, GPtrArray *messages);
void baselines_free(Baselines *baselines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baselines, baselines_free)

/* Of PastRun: from each directory, the run with the first of `names` that it has. A log of `format`
 * is preferred to one of the other, and JSON to both. `names` end in NULL. */
GPtrArray *baselines_read_named(const Baselines *baselines, const char *const *names,
                                InputFormat format, GError **error);

/* Whether one of its directories holds this very file. */
bool baselines_folder_holds(const Baselines *baselines, const char *path);
/* Whether it has an earlier run of any benchmark. */
bool baselines_have_level(const Baselines *baselines);
/* Of char *: the benchmarks that it has, and that none of `names` stands for. */
GPtrArray *baselines_missing(const Baselines *baselines, const GPtrArray *names);

/* How a benchmark's latest run was measured, which the next must repeat. */
typedef struct {
    bool known;
    bool paced;
    uint64_t pace;   /* 0 if that was not recorded */
    bool clock_free; /* the run is a log, so any clock will do */
    ClockKind clock;
} Method;

/* From the baselines, or else from the history that is added to. */
Method baselines_method(const Baselines *baselines, const char *name);
