/* What one log contributes to a diagnosis. It owes nothing to the profile. */
#pragma once

#include "analysis/query/answer.h"

/* The question that a run's options put to the heap. */
typedef enum {
    VIEW_TYPES,      /* what sort of objects rise */
    VIEW_SITES,      /* where in the source each was allocated, from info tables */
    VIEW_MAKERS,     /* which cost centre made them */
    VIEW_RETAINERS,  /* which one made the thunk or the variable that holds them */
    VIEW_CONTAINERS, /* which one made the nodes of maps, sets and sequences */
    VIEW_BUFFERS,    /* which one made the handles of pinned buffers, which themselves have none */
    VIEW_OTHER,
} View;

typedef struct {
    const char *name; /* of the files of such a run */
    const char *question;
    Breakdown breakdown;
    const char *filter; /* an option of the runtime; may be NULL */
} ViewFacts;

const ViewFacts *view_facts(View view);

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

/* For whatever knows how to name and place a band. */
Band binding_as_band(GStringChunk *pool, const Binding *binding);

typedef struct {
    Band band;
    ObjectSort sort;
    Binding binding;  /* that the band is charged to */
    Binding constant; /* under whose evaluation it was made */
    double share;
    uint64_t bytes;
} Rise;

typedef struct {
    View view;
    Answer *chart; /* of its heap, as the user would have it drawn; it has the strings too */
    GArray *rises; /* of Rise, the largest first */
    Trend trend;
    bool piles_up, chains; /* as rises.h has them */
    double seconds;        /* that the run took */
} Observation;

/* Both answers are of one log's heap, `whole` with every band that matters. It takes over `chart`.
 * `own` is as in a query. */
Observation *observation_new(const Answer *whole, Answer *chart, const GRegex *own, double seconds);
void observation_free(Observation *observation);

static inline const Rise *rise_at(const Observation *observation, size_t index)
{
    return &g_array_index(observation->rises, Rise, index);
}

/* The sum of the rises of one sort; only its share and its bytes are set. */
Rise observed_sort(const Observation *observation, ObjectSort sort);
