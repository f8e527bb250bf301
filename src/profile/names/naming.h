/* Turns the identities of bands into names, once the whole log has been read. */
#pragma once

#include "profile/names/definitions.h"
#include "profile/store/identities.h"

/* Fills profile->bands, and settles the breakdown if the log did not state it. Returns about how
 * many bytes the names took, having given up if that passed LIMIT_NAME_BYTES. */
size_t naming_name_bands(Profile *profile, const Identities *identities, Definitions *definitions);

/* Names the stack of `depth` centres, innermost first, which must outlive the band. */
Band naming_stack(GStringChunk *pool, const CostCentre *const *stack, uint32_t depth);

/* Gives each band a key: its family, followed by "#2", "#3"... where several share one. They are
 * numbered by location, then by their full names, then by their sums in `samples`: never by an id.
 */
void naming_assign_keys(GStringChunk *pool, Band *const *bands, size_t count,
                        const Samples *samples);
