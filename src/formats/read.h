/* Reads an eventlog or a .hp file, told apart by content, in one pass. */
#pragma once

#include "input/source.h"
#include "profile/profile.h"

/* Whether the first bytes of an input are those of some format. */
typedef enum { NOT_RECOGNISED, RECOGNISED_SO_FAR, RECOGNISED } Recognition;

/* Damage that leaves something to show is no error: see the profile's state and warnings. */
Profile *read_profile(Source *source, LogParts wanted, GError **error);
