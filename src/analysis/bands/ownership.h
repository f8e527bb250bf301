/* Which part of the program's own code a band is charged to. `pattern` picks the modules and files
 * of that code; if it is NULL, they are guessed from their names and paths. */
#pragma once

#include "profile/band.h"

/* Whether the band itself is named after something in that code. */
bool band_is_own(const Band *band, const GRegex *pattern);

/* The place in its stack of the innermost frame in that code; its depth if there is none. */
uint32_t band_own_frame(const Band *band, const GRegex *pattern);

/* Gives a library's band its own caller, if it has one. */
void band_find_own_caller(GStringChunk *pool, Band *band, const GRegex *pattern);
