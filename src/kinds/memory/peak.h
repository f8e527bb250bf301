/* What the memory was for at the moment when the most was held, in bytes that add up. */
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
    bool fragmented; /* by pinned objects, which no flag helps */
} Peak;

/* The answer's bands must be the gauges. `nursery` is 0 if it is not known. */
Peak peak_of(const Answer *answer, uint64_t nursery);

/* "72.0 MiB at 1.39 s = 22.6 MiB live data + …". The caller frees each. */
char *peak_in_words(const Answer *answer, const Peak *peak);
/* The flag that would change the largest part, and its cost. */
char *peak_advice(const Peak *peak);

void peak_tabulate(const Answer *answer, const Peak *peak, GPtrArray *tables);
void peak_put(const Answer *answer, const Peak *peak, JsonWriter *json);
