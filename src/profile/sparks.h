/* Keeps a list of spark steps short, by rounding their times more coarsely as it grows. */
#pragma once

#include "profile/profile.h"

/* Adds `step` with its time rounded up to a multiple of *quantum nanoseconds. *quantum starts as 0,
 * for no rounding, and is raised when `steps` grows too long. */
void sparks_add(GArray *steps, Nanos *quantum, SparkStep step);
