/* Reads an eventlog or a .hp file, in one pass. */
#pragma once

#include "input/source.h"
#include "profile/builder.h"

/* Damage that leaves something to show is no error: see the profile's state and warnings. While
 * there is a builder, *in_use has it, for a live source to take snapshots of. */
Profile *read_profile(Source *source, InputFormat format, LogParts wanted, Builder **in_use,
                      GError **error);
