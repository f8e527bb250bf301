/* Which bands make up a heap's rise, and how much of it each is.
 *
 * It is the rise that is weighed, not the peak: by then a chain of thunks may be half evaluated and
 * look like a deep stack, and what the program needs anyway may outweigh the leak. */
#pragma once

#include "analysis/query/answer.h"

typedef struct {
    const Series *band;
    double share;   /* of the rise; they add up to 1 */
    uint64_t bytes; /* from its first census to its highest */
} BandRise;

typedef struct {
    GArray *bands; /* of BandRise, the largest first */
    /* The bands climb once, to much of the heap, and are then freed or the run ends. The leak rule
     * passes that, but thunks and stack are not meant to pile up even for a while. */
    bool pile_up;
    bool chains; /* many thunks were under evaluation at once, so each needed the next */
} Rises;

/* Finds the bands that rise. Needs the `values` of answer->bands. The caller frees Rises.bands. */
Rises rises_of(const Answer *answer);
