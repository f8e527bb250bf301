/* Has several sketches show the same bands, so that one legend is true of them all. */
#pragma once

#include "chart/model/sketch.h"

/* Reduces the sketches to one set of at most `most` bands, remainder included; 0 is no limit. Bands
 * that are not growing and stay under `least_share` of the peak go into the remainder too. Each
 * sketch should start with more than `most` bands. */
void sketches_share_bands(const GPtrArray *sketches, size_t most, double least_share);
