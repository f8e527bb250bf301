/* Drops the start of a log, so that following an endless one takes bounded memory. */
#pragma once

#include "profile/clock.h"

/* Drops from `profile` what is more than `seconds` older than the newest census, on the clock
 * `kind`. `finished` is the profile itself, or a snapshot if it is still being built. Clock
 * readings of what is left do not change. */
void profile_forget(Profile *profile, const Profile *finished, ClockKind kind, double seconds);
