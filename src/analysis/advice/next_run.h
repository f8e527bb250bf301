/* The run that would tell more about a band, as a value. words/advice.c has the words for it. */
#pragma once

#include "analysis/query/answer.h"

typedef enum {
    PURPOSE_HOLDER,
    PURPOSE_HELD,
    PURPOSE_NAME,
    PURPOSE_NAME_IN_EVENTLOG,
    PURPOSE_LOG_NAMES,
} Purpose;

/* What the program must be built with. */
typedef enum { BUILD_AS_IT_IS, BUILD_PROFILED, BUILD_INFO_TABLES, BUILD_DISTINCT_TABLES } Build;

typedef struct {
    Purpose purpose;
    Build build;
    Breakdown breakdown;
    char *filter;     /* the runtime's option that counts one band alone; may be NULL */
    char *log_option; /* NULL for plain -l */
} NextRun;

/* `band` is NULL for the heap as a whole. */
NextRun next_run_for(const Answer *answer, const Series *band);
void next_run_clear(NextRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NextRun, next_run_clear)
