/* Keeps a list of spark steps short, by rounding their times more coarsely as it grows. */
#pragma once

#include "profile/profile.h"

/* *quantum is what the times are rounded up to, in nanoseconds; it starts as 0, for not at all. */
void sparks_add(GArray *steps, Nanos *quantum, SparkStep step);
