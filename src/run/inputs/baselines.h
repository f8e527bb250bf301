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
    GBytes *page_run; /* as input_page_run gives it for a log; else NULL */
    bool is_log;      /* a log, unlike JSON, can be read on any clock */
} PastRun;

/* The baselines do not change once they are loaded. */
typedef struct {
    const Plan *plan;
    const Query *query; /* asked of the baselines that are logs */
    GPtrArray *runs;    /* of PastRun: those that apply to every input */
    GPtrArray *folders; /* for each directory, a sorted array of its paths */
    GPtrArray *files;   /* the paths of all `folders`, in one list */

    GPtrArray *histories; /* of History */
    Chart earlier;        /* stored JSON of a kind with set_against; else empty */
} Baselines;

/* Returns NULL, and adds a failure to `messages`, if a baseline cannot be read. */
Baselines *baselines_load(const Plan *plan, const Query *query, GPtrArray *messages);
void baselines_free(Baselines *baselines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baselines, baselines_free)

/* Returns a PastRun from each directory that has one, for the first of the NULL-terminated `names`
 * that matches. JSON is preferred, then a log of `format`, then any other log. */
GPtrArray *baselines_read_named(const Baselines *baselines, const char *const *names,
                                InputFormat format, GError **error);

/* Whether one of the baseline directories holds the very file at `path`. */
bool baselines_folder_holds(const Baselines *baselines, const char *path);
/* Whether the baselines have an earlier run of any benchmark. */
bool baselines_have_level(const Baselines *baselines);
/* Returns the sorted names of the benchmarks that are in the baselines but not among `names`. */
GPtrArray *baselines_missing(const Baselines *baselines, const GPtrArray *names);

/* How a benchmark's latest run was measured, which the next must repeat. */
typedef struct {
    bool known;
    bool paced;
    uint64_t pace;   /* 0 if that was not recorded */
    bool clock_free; /* the run is a log, so any clock will do */
    ClockKind clock;
} Method;

/* Looks for the benchmark `name` in the baselines, or else in the --history file. */
Method baselines_method(const Baselines *baselines, const char *name);
