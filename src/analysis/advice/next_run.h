/* The runs that would tell more, about a band or for a diagnosis, as values. words/advice.c has the
 * words for them.
 *
 * Advice only ever leads down this list, so it ends, and never returns to a run that was made:
 *   1. any other breakdown   2. info tables   3. retainers, unfiltered
 *   4. cost centres          5. retainers of what one cost centre makes
 * Cost centres under a filter on retainers are an end as well. */
#pragma once

#include "analysis/advice/views.h"
#include "analysis/query/answer.h"

typedef enum {
    PURPOSE_KIND,
    PURPOSE_MAKER,
    PURPOSE_SITE,
    PURPOSE_THREADS,
    PURPOSE_STATE,
    PURPOSE_HOLDER,
    PURPOSE_HELD,
    PURPOSE_NAME_IN_EVENTLOG,
    PURPOSE_LOG_NAMES,
} Purpose;

/* What the program must be built with. */
typedef enum { BUILD_PROFILED, BUILD_INFO_TABLES, BUILD_ANY } Build;

typedef struct {
    Purpose purpose;
    Build build;
    Breakdown breakdown;
    char *option; /* of the runtime: a filter, or -xt; may be NULL */
    View view;    /* the question that it answers, if it is for a diagnosis */
} NextRun;

/* Why no run would add to this log. */
typedef enum {
    END_NOT_REACHED,
    END_HOLDER_NAMED,  /* a retainer in the source */
    END_HOLDER_SYSTEM, /* a constant or a stack holds what the filter picked */
    END_MAKER_NAMED,   /* of what the filter's retainer holds */
    END_THREADS,
    END_SYSTEM, /* the runtime's own objects grow, and the log does not show which */
    END_PINNED,
    END_UNNAMED, /* it is outside any cost centre */
} End;

enum { MOST_NEXT_RUNS = 2 };

/* Either runs, the best first, or an end. */
typedef struct {
    NextRun runs[MOST_NEXT_RUNS];
    size_t count;
    End end;
    const Series
        *proxy; /* for pinned objects: a band that grows with them, for the runs to follow */
} Advice;

/* The runs that would tell more about `band`, or about the whole heap if `band` is NULL. */
Advice advice_for(const Answer *answer, const Series *band);
/* The runs for the first View in `open`. `origin` describes a run already made. */
Advice advice_for_views(const Origin *origin, ViewSet open);
/* The first advised run that needs no rebuild, and whose question is not among those `tried`; NULL
 * if there is none. */
const NextRun *advice_without_rebuild(const Advice *advice, const Origin *build, ViewSet tried);
/* Whether snapshots are the better next step: the best run needs a rebuild, or no run is left that
 * would tell what they do. */
bool advice_is_snapshot(const Advice *advice, const Origin *origin);
/* The band that an answer's own advice is about; NULL if none stands out. */
const Series *advice_subject(const Answer *answer);
/* Whether the answer shows anything that calls for advice. */
bool advice_is_due(const Answer *answer);

void advice_clear(Advice *advice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Advice, advice_clear)

const char *build_name(Build build);
