/* The parts of a .hp file. Each ends where a sample begins. Its batch has a record for every line
 * that is not a band, without the space at its end. */
#pragma once

#include "formats/parts/parts.h"

/* As parts_new. */
Parts *hp_parts_new(const Source *source);
