/* The bytes of each sort of object over the snapshots of a run, wherever in the tree they are. Who
 * holds an object can change from one moment to the next, but its sort cannot, so these series are
 * what the rows of two trees are checked against. What the filters leave out is not counted. */
#pragma once

#include "analysis/diagnosis/course.h"

typedef struct {
    const Sightings *sightings;
    Course course;
    uint64_t *totals;  /* for each snapshot */
    GHashTable *sorts; /* from a sort's name to its bytes in each snapshot */
} Tally;

Tally tally_of(const Sightings *sightings);
void tally_clear(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

/* The bytes of the row's sort in each snapshot. The row must be of one of those snapshots. */
const uint64_t *tally_series(const Tally *tally, const Holder *row);

/* The most alarming trend of the total and of any sort. */
Trend tally_trend(const Tally *tally);

/* For each row of the snapshot `later`, the own bytes that it has gained since `earlier`. A sort
 * that comes and goes, like a batch, gains nothing. The caller frees the array. */
uint64_t *tally_gains(const Tally *tally, size_t earlier, size_t later);
