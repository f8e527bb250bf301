/* Drops the start of a log, so that following an endless one takes bounded memory. */
#pragma once

#include "profile/clock.h"

/* Drops from `profile` what came before the last `seconds` on the clock, which end at the newest
 * census. `finished` is the profile itself, or a snapshot of it if it is still being built. The
 * clocks read as they did for all that is left. */
void profile_forget(Profile *profile, const Profile *finished, ClockKind kind, double seconds);
