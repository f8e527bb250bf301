/* What a run is compared with: the centre of some earlier runs, and their spread. */
#pragma once

#include "analysis/compare/summary.h"

typedef struct {
    RunSummary *centre; /* the most typical run, but with the median sizes of all */
    size_t runs;
    double noise[MEASURE_COUNT]; /* as noise_of gives it */
    GArray *past; /* of PastLabel, the oldest first; empty unless this is from a history */
} Reference;

/* The runs that one label of a history has. */
typedef struct {
    char *label;
    double size[MEASURE_COUNT]; /* their medians */
} PastLabel;

/* Takes over `centre`. It counts as one run, with no past. */
Reference *reference_new(RunSummary *centre);
/* `repeats` holds at least one RunSummary. Sets *typical to the index of the repeat whose mean is
 * nearest the median, which is copied as the centre. */
Reference *reference_of_repeats(const GPtrArray *repeats, size_t *typical);
void reference_free(Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)
