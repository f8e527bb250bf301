/* The questions that a run's options can put to the heap, each with the run that answers it. */
#pragma once

#include "profile/profile.h"

/* In the order in which they are worth asking. */
typedef enum {
    VIEW_TYPES,      /* what sort of objects rise */
    VIEW_SITES,      /* where in the source each was allocated, from info tables */
    VIEW_MAKERS,     /* which cost centre made the objects */
    VIEW_BUFFERS,    /* which cost centre made the handles of pinned buffers */
    VIEW_RETAINERS,  /* which cost centre made the thunk or variable that holds the objects */
    VIEW_CONTAINERS, /* which cost centre made the nodes of maps, sets and sequences */
    VIEW_OTHER,
} View;

typedef uint32_t ViewSet;

static inline ViewSet view_bit(View view)
{
    return 1U << view;
}

#define CONTAINER_NODES "Bin,Tip,Leaf,BitmapIndexed,Full,Collision,Deep,Node2,Node3"
#define BUFFER_HANDLES "PlainPtr,MallocPtr"

typedef struct {
    const char *name; /* of the files of such a run */
    const char *question;
    Breakdown breakdown;
    const char *filter; /* an option of the runtime; may be NULL */
} ViewFacts;

const ViewFacts *view_facts(View view);
/* The question that a log answers. */
View view_of(const Origin *origin);
