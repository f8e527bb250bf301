/* A sequence of coded rows. A table deals its rows to several lanes, which can be decoded at the
 * same time. */
#pragma once

#include "profile/store/row_code.h"

#include <glib.h>

typedef struct Lane Lane;

Lane *lane_new(void);
Lane *lane_copy(const Lane *lane);
void lane_free(Lane *lane);

/* Sums the entries of each band that repeats, in place, and returns how many are left. */
size_t lane_merge_repeats(Lane *lane, Entry *entries, size_t count);

/* Merges repeats too. `serial` is the row's place in the file. */
void lane_append(Lane *lane, uint32_t serial, Entry *entries, size_t count);

double lane_band_weight(const Lane *lane, uint32_t band);

typedef void (*LaneVisitor)(void *context, size_t serial, const Entry *entries, size_t count);

/* Visits the rows whose serial is below `end`. */
void lane_visit(const Lane *lane, size_t end, LaneVisitor visit, void *context);
