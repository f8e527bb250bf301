/* Settles which file has which role, before a run writes anything or starts a program. */
#pragma once

#include "run/files/destinations.h"

/* Records in `guard` the files that the plan uses. Returns false, with a message, if a file has two
 * roles (though a history may also be the baseline), or if a program is to run first and an output
 * is not writable. */
bool claim_files(const Plan *plan, Guard *guard, GPtrArray *messages);

/* Protects each of `paths`, a list of strings, from being overwritten. */
void protect_all(Guard *guard, const GPtrArray *paths, const char *role);
