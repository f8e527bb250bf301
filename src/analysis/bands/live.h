/* The runtime's own count of live bytes, set beside the censuses. A census can miss much of the
 * heap: from GHC 9.2 most small pinned objects, and before that threads and their stacks. */
#pragma once

#include "analysis/query/timeline.h"

/* What the runtime logged of `gauge` in the collection that took each of `count` censuses, from the
 * row `first` on. A value is 0 where it logged nothing. The caller frees the array. */
uint64_t *gauge_at_censuses(const Profile *profile, Gauge gauge, size_t first, size_t count);

/* Whether the runtime's live bytes count what the profile's censuses should. They do not under a
 * filter, and the nonmoving collector only estimates them. */
bool live_is_comparable(const Profile *profile, const Query *query);

/* The live bytes clearly exceed the censuses if their peak or their mean is more than so many times
 * the censuses', and LIVE_LEAST_GAP bytes besides. */
double live_allowance(const Origin *origin);
enum { LIVE_LEAST_GAP = 1024 * 1024 };

/* Fills answer->live, and remarks on censuses that are at odds with the runtime's sizes. */
void live_fill(const Timeline *timeline, Answer *answer);
