/* The part of a diagnosis that reasons from snapshots. */
#pragma once

#include "analysis/diagnosis/finding.h"
#include "analysis/diagnosis/sightings.h"

/* Adds to `findings` what keeps growing, or piles up by a fault, and returns the worst trend of the
 * live data. Nothing is added unless there is a leak. */
Trend leaks_in_heap(const Sightings *sightings, GArray *findings);

/* What has grown on the way to the fullest snapshot, leak or not, as an array of Finding. */
GArray *growth_in_heap(const Sightings *sightings);

/* What holds the heap in the fullest snapshot, and the C memory of dead objects if that is more. */
Peak peak_in_heap(const Sightings *sightings);
