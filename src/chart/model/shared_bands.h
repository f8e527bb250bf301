/* Has several sketches show the same bands, so that one legend is true of them all. */
#pragma once

#include "chart/model/sketch.h"

/* Each sketch should start with more bands than `most`, which counts the remainder; 0 is no limit.
 * Bands that never reach `least_share` of a peak are folded too. */
void sketches_share_bands(const GPtrArray *sketches, size_t most, double least_share);
