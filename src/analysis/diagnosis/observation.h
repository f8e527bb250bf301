/* What one log contributes to a diagnosis, as plain values. */
#pragma once

#include "analysis/advice/views.h"
#include "analysis/query/answer.h"

/* The sorts of heap object that tell one kind of leak from another. */
typedef enum {
    SORT_OF_THUNK,
    SORT_OF_STACK,
    SORT_OF_THREAD,
    SORT_OF_BYTES,
    SORT_OF_BUFFER_HANDLE,
    SORT_OF_CONTAINER,
    SORT_OF_FUNCTION,
    SORT_OF_VARIABLE,
    SORT_OF_OTHER,
} ObjectSort;

/* A top-level binding of the program's own. Its name is NULL where there is none. */
typedef struct {
    const char *name, *module, *location;
} Binding;

/* The top-level binding in a label: "parse" for "parse.step.\", "$wparse", "parse_go1" and
 * "CAF:parse". An operator's dots are its own. A label such as "go3" or "main1" tells nothing, and
 * gives none. */
Binding binding_named(GStringChunk *pool, const char *label, const char *module,
                      const char *location);

/* A Band with the binding's name, module and location, for functions such as band_place. */
Band binding_as_band(GStringChunk *pool, const Binding *binding);

typedef struct {
    Band band;
    ObjectSort sort;
    Binding binding;  /* the binding that the band is charged to */
    Binding constant; /* the top-level constant under whose evaluation it was made */
    double share;
    uint64_t bytes;
} Rise;

typedef struct {
    View view;
    Origin origin;
    Notation notation;
    size_t censuses;
    GrowthCheck growth_check;
    Trend trend;
    uint64_t first, peak; /* totals */
    double peak_seconds;
    size_t falls;      /* how often the total drops clearly, before the last quarter */
    bool released;     /* it ends well below its peak */
    bool has_resident; /* the process's size was sampled */
    Remark remarks[REMARK_CODE_COUNT];
    GArray *rises;         /* of Rise, the largest first */
    bool piles_up, chains; /* Rises.pile_up and Rises.chains */
    GStringChunk *text;
} Observation;

/* An observation with no rises yet. */
Observation *observation_new(View view);
/* `heap` must have every band that matters. `own` is as in a query. */
Observation *observation_of(const Answer *heap, const GRegex *own);
void observation_free(Observation *observation);

static inline const Rise *rise_at(const Observation *observation, size_t index)
{
    return &g_array_index(observation->rises, Rise, index);
}

/* The sum of the rises of one sort; only its share and its bytes are set. */
Rise observed_sort(const Observation *observation, ObjectSort sort);
