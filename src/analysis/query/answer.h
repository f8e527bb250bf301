/* The answer to a query: series over time, unthinned, and the figures about them. It borrows names
 * from its profile, which must outlive it. */
#pragma once

#include "analysis/query/query.h"
#include "analysis/query/series.h"
#include "base/note.h"

/* What the runtime's and the system's own sizes show, and the censuses do not. */
typedef enum {
    REMARK_CENSUS_MISSES_HEAP, /* `size` is what a census saw, of `beside` that was live */
    REMARK_HEAP_SIZE_GROWS,    /* it rose by `size`, over live data of at most `beside` */
    REMARK_FRAGMENTED,         /* byte arrays of `size` hold about a block for each ByteString */
    REMARK_OUTSIDE_HEAP,       /* resident memory reached `size`; the heap at most `beside`, or 0 */
    REMARK_NO_WORK, /* only `size` was allocated from the first census to the last; 0 if unknown */
    REMARK_CENSUS_EXCEEDS_HEAP, /* a census counted `size`, in a heap of `beside` */
    REMARK_GC_WAITS, /* collections waited `size` nanoseconds to start, and one of them `beside` */
    REMARK_IDLE_GC, /* `size` major collections came in idle times, and took `beside` nanoseconds */
    REMARK_CODE_COUNT,
} RemarkCode;

static inline bool remark_is_of_time(RemarkCode code)
{
    return code == REMARK_GC_WAITS || code == REMARK_IDLE_GC;
}

typedef struct {
    bool made;
    uint64_t size, beside;
} Remark;

/* What the runtime says of the whole window, in bytes. Each is 0 if the log does not tell. */
typedef struct {
    uint64_t allocated, heap_size, live, resident; /* `allocated` is a sum; the rest are peaks */
} RuntimeFigures;

/* Whether the data covers the query's window. */
typedef struct {
    bool window_inside; /* the window ends within the data, so the log's own end does not matter */
    bool resident_cut;  /* resident sizes are missing for a part of the window */
} Coverage;

typedef struct {
    const char *file;
    const char *name; /* of the run, if it is to be called by that; else NULL */
    Origin origin;
    ClockFacts clock;
    Notation notation;
    Grouping grouping;
    const char *selection; /* the window and filters, as options; empty for none */
    double from, to;       /* the stretch of the clock that is shown */
    bool windowed;
    Coverage coverage;
    bool of_censuses;
    SortOrder sort;
    bool flat; /* its JSON must not nest deeply */

    const char *subject;  /* heap by cost centre */
    const char *headline; /* Peak 27.1 MiB at 0.42 s · mean 18.6 MiB · … */

    size_t count; /* of times */
    double *times;
    double *seconds;   /* the program time of each, if the clock reads bytes; else NULL */
    double *intervals; /* for amounts that gather between times: the length of each; else NULL */
    uint64_t *totals;
    uint64_t peak;
    double peak_time, mean;

    GArray *bands;     /* of Series, in legend order: the top of the stack first */
    GArray *folded;    /* of Series: the bands summed into the grey remainder, largest first */
    GArray *table;     /* of Series: the largest, folded or not, if the query asked */
    size_t band_count; /* before folding */
    GrowthCheck growth_check;
    Growth growth; /* of the totals */
    Series live;   /* the runtime's live bytes at each census; without values if it logs none */

    RuntimeFigures runtime;
    Remark remarks[REMARK_CODE_COUNT];

    GArray *markers;     /* of TimedMarker */
    GArray *overlays;    /* of Overlay */
    GArray *notes;       /* of Note */
    GPtrArray *warnings; /* of Warning */

    void *details; /* what only its kind of chart understands */
    GDestroyNotify free_details;
    GStringChunk *text;
} Answer;

Answer *answer_new(const char *file);
void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)

/* Copies what it borrows, so that it outlives its profile. Its bands lose their stacks. */
void answer_detach(Answer *answer);

/* Sets the origin and the clock, and the notation that follows from them. */
void answer_set_origin(Answer *answer, Origin origin, ClockFacts clock);
/* Allocates the times and zeroed `totals`. */
void answer_set_count(Answer *answer, size_t count);
/* `detail` is copied. A note that the answer has already is not repeated. */
void answer_note(Answer *answer, NoteCode code, const char *detail);
void answer_warn(Answer *answer, WarningCode code, const char *const *details);

static inline const double *answer_seconds(const Answer *answer)
{
    return answer->seconds != NULL ? answer->seconds : answer->times;
}

/* Each time's share of the whole by the trapezoid rule; they add up to 1. */
double *answer_weights(const Answer *answer);
/* Sets the peak and mean of the totals. */
void answer_measure_totals(Answer *answer, const double *weights);
/* The index of the first time with the peak total. */
size_t answer_peak_index(const Answer *answer);
/* Appends a band that takes over `values`, and measures it. */
Series *answer_add_band(Answer *answer, Band name, uint64_t *values, const double *weights);

/* Of Series *: the shown bands without the remainder, followed by the folded bands. */
GPtrArray *answer_all_series(const Answer *answer);

/* Sets has_namesake on the bands that share a title across modules. Call it once all are added. */
void answer_mark_namesakes(Answer *answer);

static inline bool answer_misses_heap(const Answer *answer)
{
    return answer->remarks[REMARK_CENSUS_MISSES_HEAP].made;
}

/* Whether the heading, the gates and the leak verdict go by `live` rather than by the totals. */
static inline bool answer_goes_by_live(const Answer *answer)
{
    return answer_misses_heap(answer) && answer->live.values != NULL;
}

/* The heap as a whole: `live` if the answer goes by that, and otherwise the totals. */
typedef struct {
    const uint64_t *values;
    uint64_t peak;
    size_t peak_index;
    double mean;
    Growth growth;
} WholeHeap;

WholeHeap answer_whole_heap(const Answer *answer);

/* Makes REMARK_CENSUS_EXCEEDS_HEAP, and withdraws every trend. */
void answer_discredit(Answer *answer, Remark excess);

/* The most alarming trend of any band, or of the heap as a whole. */
Trend answer_worst_trend(const Answer *answer);
/* Like answer_worst_trend, but undecided at best if the rule did not see the whole heap. */
Trend answer_trend(const Answer *answer);
/* Of const Series *: the bands with this trend, without the remainder. The fastest comes first, or
 * for TREND_ROSE_AND_FELL the one with the highest peak. */
GPtrArray *answer_bands_with(const Answer *answer, Trend trend);
