/* Which part of the program's own code a band is charged to. `pattern` picks the modules and files
 * of that code; if it is NULL, they are guessed from their names and paths. */
#pragma once

#include "profile/band.h"

/* Whether the band itself is named after something in the program's own code. */
bool band_is_own(const Band *band, const GRegex *pattern);

/* The index in band->stack of the innermost own-code frame; band->depth if there is none. */
uint32_t band_own_frame(const Band *band, const GRegex *pattern);

/* Sets FIELD_OWN_CALLER and FIELD_OWN_PLACE of a library's band that own code calls. */
void band_find_own_caller(GStringChunk *pool, Band *band, const GRegex *pattern);
