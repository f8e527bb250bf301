/* Reads an eventlog or a .hp file, in one pass. */
#pragma once

#include "input/source.h"
#include "profile/builder.h"

/* Returns the profile, or NULL with an error. Damage that leaves something to show only sets the
 * profile's state and warnings. While reading, *in_use is the builder, for a live source to
 * snapshot. */
Profile *read_profile(Source *source, InputFormat format, LogParts wanted, Builder **in_use,
                      GError **error);
