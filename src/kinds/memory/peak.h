/* Splits the peak of memory into its uses, whose bytes add up to the peak. */
#pragma once

#include "kinds/kind.h"

typedef enum {
    USE_LIVE,
    USE_COPY,
    USE_NURSERY,
    USE_GARBAGE,
    USE_FREE,
    USE_OUTSIDE,
    USE_COUNT
} MemoryUse;

typedef struct {
    uint64_t gauges[GAUGE_COUNT]; /* 0 where there is no reading */
    uint64_t uses[USE_COUNT];
    bool fragmented; /* by pinned objects, which no RTS flag can fix */
} Peak;

/* Splits the answer's peak. The answer's bands must be the gauges. `nursery` is 0 if unknown. */
Peak peak_of(const Answer *answer, uint64_t nursery);

/* Returns "72.0 MiB at 1.39 s = 22.6 MiB live data + …", or NULL. The caller frees it. */
char *peak_in_words(const Answer *answer, const Peak *peak);
/* Returns which RTS flag would shrink the largest use other than live data, and at what cost; NULL
 * if there is no advice. The caller frees it. */
char *peak_advice(const Peak *peak);

void peak_tabulate(const Answer *answer, const Peak *peak, GPtrArray *tables);
void peak_put(const Answer *answer, const Peak *peak, JsonWriter *json);
