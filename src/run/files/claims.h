/* Settles which file has which role, before a run writes anything or starts a program. */
#pragma once

#include "run/files/destinations.h"

/* Fills the guard. Refuses a file that is named in two roles, though a history may be the baseline
 * too; and, if a program is to run first, an output that could not be written afterwards. */
bool claim_files(const Plan *plan, Guard *guard, GPtrArray *messages);

/* Protects each of `paths`, a list of strings, from being overwritten. */
void protect_all(Guard *guard, const GPtrArray *paths, const char *role);
