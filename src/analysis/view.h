/* The answer to a query: series over time, and the figures about them. Charts and reports are
 * made from nothing else. Times are seconds on the view's clock.
 *
 * A view borrows names from its profile, which must outlive it; view_sketch makes one that
 * stands alone. */
#pragma once

#include "analysis/growth.h"
#include "analysis/query.h"

enum { SPARKLINE_POINTS = 48 };

typedef struct {
    uint64_t entries, allocd;
    bool defined; /* whether the arity and kinds are known */
    uint16_t arity;
    const char *argument_kinds;
} TickyFigures;

typedef struct {
    Band name;
    uint64_t peak;
    double mean, deviation; /* weighted by time */
    uint64_t total;         /* ticky: the sum of the values; sparks: the last */
    Growth growth;
    TickyFigures ticky;
    uint64_t *values; /* at each time of the view; in a table, SPARKLINE_POINTS; else NULL */
} Series;

/* A line with times of its own. */
typedef struct {
    const char *key, *label; /* static */
    size_t count;
    double *times;
    uint64_t *values;
    uint64_t peak;
} Overlay;

typedef struct {
    double time;
    const char *label;
    bool message;
} ViewMarker;

/* A cost centre under its callers. Nodes are in depth-first order, larger children first. */
typedef struct {
    Band name;
    uint32_t depth;
    bool caf;
    uint64_t own, inherited; /* inherited includes own */
} StackNode;

typedef struct {
    uint64_t allocated;
    double wall_seconds, gc_seconds, census_seconds;
} MemoryFacts;

static inline double memory_gc_share(const MemoryFacts *facts)
{
    return facts->wall_seconds > 0 ? facts->gc_seconds / facts->wall_seconds : 0;
}

typedef struct {
    uint16_t capability;
    uint64_t counts[SPARK_KIND_COUNT];
} SparkTally;

typedef enum { CHANGE_KEPT, CHANGE_NEW, CHANGE_VANISHED } ChangeKind;

/* How the bands of one family differ from the baseline's. */
typedef struct {
    Band name;
    ChangeKind kind;
    double mean, baseline_mean;
    uint64_t peak, baseline_peak;
} Change;

typedef enum { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_UNDECIDED } Outcome;

typedef struct {
    const char *gate; /* static: the option's name */
    Outcome outcome;
    double limit, value;
    const char *message; /* one sentence with the limit, the value and the bands */
} Verdict;

typedef struct View View;

struct View {
    ChartKind kind;
    const char *file;
    Origin origin;
    ClockFacts clock;
    Grouping grouping;
    const char *selection; /* the window and filters, as options; empty for none */
    double from, to;       /* the stretch of the clock that is shown */
    bool windowed;

    size_t count;        /* of times */
    size_t sample_count; /* the same, before any thinning */
    double *times;
    double *intervals; /* ticky: the length of the one that ends at each time; else NULL */
    uint64_t *totals;
    uint64_t peak;
    double peak_time, mean;

    GArray *bands;     /* of Series, in legend order: the top of the stack first */
    GArray *folded;    /* of Series: what the remainder holds, largest first */
    GArray *table;     /* of Series: the largest, folded or not, if the query asked */
    size_t band_count; /* before folding */
    GrowthCheck growth_check;
    Growth growth; /* of the totals */

    GArray *markers;     /* of ViewMarker */
    size_t marker_count; /* before any thinning */
    GArray *overlays;
    GPtrArray *notes;    /* what the chart must say to be honest: a filter, a window, a cut */
    GPtrArray *warnings; /* for standard error and the reports */

    GArray *nodes; /* stacks: of StackNode */
    MemoryFacts memory;
    GArray *spark_tallies; /* sparks: one for each capability */
    bool sparks_exact;

    const View *baseline; /* borrowed; may be NULL */
    GArray *changes;      /* of Change, the largest first */
    GArray *verdicts;

    GStringChunk *text;
};

View *view_new(ChartKind kind, const char *file);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* Allocates `times` and zeroed `totals`. */
void view_set_count(View *view, size_t count);

void view_note(View *view, const char *format, ...) G_GNUC_PRINTF(2, 3);
void view_warn(View *view, const char *format, ...) G_GNUC_PRINTF(2, 3);

void view_copy_verdicts(View *view, const View *from);

/* Each time's share of the whole by the trapezoid rule; they add up to 1. */
double *view_weights(const View *view);

/* The index of the first time with the highest of the totals that the view holds. */
size_t view_highest_index(const View *view);

/* Sets the peak and mean of the totals. */
void view_measure_totals(View *view, const double *weights);

/* The index of the first time with the peak total; `count` in a sketch that lacks it. */
size_t view_peak_index(const View *view);

/* Appends a band that takes over `values`, and measures it. */
Series *view_add_band(View *view, Band name, uint64_t *values, const double *weights);

/* A name whose key and label are static or owned by the view. */
Band view_plain_name(const char *key, const char *label, const char *detail);

static inline Series *series_at(const GArray *series, size_t index)
{
    return &g_array_index(series, Series, index);
}

/* Of StackNode: those with bytes of their own, the most first. */
GArray *view_owners(const View *view);

bool series_is_remainder(const Series *series);

/* Of const Series *: the bands, less the remainder, and then what that holds. */
GPtrArray *view_all_series(const View *view);

/* Whether any band is growing, or the heap as a whole. */
bool view_leaks(const View *view);

/* Of const Series *: those that are growing, the fastest first. */
GPtrArray *view_growing(const View *view);
