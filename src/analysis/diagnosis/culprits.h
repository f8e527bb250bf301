/* Who makes a leak and who holds it. A wrong name is worse than none, so each rule names a binding
 * only from a log that bears on just that. */
#pragma once

#include "analysis/diagnosis/finding.h"

/* Names the finding's culprits. It changes LEAK_DATA to LEAK_THUNKS if thunks hold the data. */
void culprits_name(Finding *finding, const Views *views);

/* The views that could name the finding's culprits, whether or not a log has them already. */
ViewSet culprits_wanted(const Finding *finding, const Views *views);
