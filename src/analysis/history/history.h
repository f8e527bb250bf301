/* A history: a JSON Lines file with a summary of each run, under the label of its build. It is a
 * stored format, which docs/history.md defines; every released version must stay readable here. */
#pragma once

#include "analysis/compare/reference.h"
#include "base/error.h"

enum { HISTORY_VERSION = 1 };

/* One line of the history. Its other members are parsed only when history_summary needs them. */
typedef struct {
    uint32_t label; /* its number among the history's labels */
    bool failed, undecided, accepted, ungated;
    /* Hashes of the run's settings and of its GHC version. `compiler` is 0 if that is unknown. */
    uint32_t method, compiler;
    double size[MEASURE_COUNT], live[MEASURE_ALLOCATION]; /* as in a RunSummary */
    bool by_live;
    Bytes line;
} HistoryRun;

typedef struct {
    char *name;
    GArray *runs; /* in the order of their labels, and then of the file */
} Benchmark;

typedef struct {
    char *file;
    GString *text;
    GPtrArray *labels;     /* of char *, in order of first appearance */
    GPtrArray *benchmarks; /* of Benchmark *, in that order too; without runs that were errors */
    GHashTable *by_name;
    GPtrArray *warnings;
} History;

/* Whether these first bytes are those of a history, even if its first lines are damaged. */
bool history_recognise(Bytes start);
/* Takes over `text`. Skips torn or foreign lines with a warning. Returns NULL, with an error, if a
 * line is of a later version of the format. */
History *history_parse(GString *text, const char *file, GError **error);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Does what summary_go_by_live does, for an array of HistoryRun. */
void history_go_by_live(GArray *runs);

RunSummary *history_summary(const History *history, const HistoryRun *run);
/* How a run came into the history. */
typedef enum { ENTRY_UNGATED, ENTRY_GATED, ENTRY_ACCEPTED } HistoryEntry;

/* Appends a whole line. `verdict` is the run's, as in an overview. */
void history_append_line(GString *out, const char *label, const char *name,
                         const RunSummary *summary, const char *verdict, HistoryEntry entry);

/* The runs of one label. */
typedef struct {
    const HistoryRun *first;
    size_t count;
    double size[MEASURE_COUNT]; /* their medians */
} LabelRuns;

/* Groups an array of HistoryRun, which is in the order of its labels, into one of LabelRuns. */
GArray *history_by_label(const GArray *runs);

/* The logarithm of the size of each LabelRuns in `labels`. The caller frees the array. */
double *label_logs(const GArray *labels, Measure measure);
