/* Splits the peak of memory into its uses, whose bytes add up to the peak. */
#pragma once

#include "kinds/kind.h"

typedef enum {
    USE_LIVE,
    USE_COPY,
    USE_NURSERY,
    USE_GARBAGE,
    USE_FREE,
    USE_RETURNED,
    USE_OUTSIDE,
    USE_COUNT
} MemoryUse;

/* What the log says of the peak, beside the gauges. Sizes are 0 if unknown. */
typedef struct {
    uint64_t nursery;
    uint64_t copied;  /* by the major collection that copied most, up to the peak */
    uint64_t largest; /* the most that the heap has held up to the peak */
} PeakFacts;

/* `time` is that of the peak, on the wall clock. */
PeakFacts peak_facts(const Profile *profile, Nanos time);
/* These write the facts as JSON members, and read them from the object that has those. */
void peak_facts_put(const PeakFacts *facts, JsonWriter *json);
PeakFacts peak_facts_stored(const Answer *answer, const json_t *object);

typedef struct {
    uint64_t gauges[GAUGE_COUNT]; /* 0 where there is no reading */
    uint64_t uses[USE_COUNT];
    bool profiles; /* the run takes censuses, which the nonmoving collector would spoil */
} Peak;

/* Splits the answer's peak. The answer's bands must be the gauges. */
Peak peak_of(const Answer *answer, const PeakFacts *facts);

/* Returns "72.0 MiB at 1.39 s = 22.6 MiB live data + …", or NULL. The caller frees it. */
char *peak_in_words(const Answer *answer, const Peak *peak);
/* Returns which RTS flag would shrink the largest use other than live data, and at what cost; NULL
 * if there is no advice. The caller frees it. */
char *peak_advice(const Peak *peak);

void peak_tabulate(const Answer *answer, const Peak *peak, GPtrArray *tables);
void peak_put(const Answer *answer, const Peak *peak, JsonWriter *json);
