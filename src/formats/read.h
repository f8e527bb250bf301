/* Reads an eventlog or a .hp file, told apart by content, in one pass. */
#pragma once

#include "input/source.h"
#include "profile/profile.h"

/* The parts of a log that take memory and that not every chart needs. */
typedef struct {
    bool markers, messages;
    bool memory; /* without this, heap sizes are kept only while no census has been seen */
    bool ticky, sparks;
} Wants;

/* Damage that leaves something to show is no error: see the profile's state and warnings. */
Profile *read_profile(Source *source, Wants wants, GError **error);
