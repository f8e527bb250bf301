/* Reads an eventlog or a .hp file, told apart by content, in one pass. */
#pragma once

#include "input/source.h"
#include "profile/profile.h"

/* Damage that leaves something to show is no error: see the profile's state and warnings. */
Profile *read_profile(Source *source, LogParts wanted, GError **error);
