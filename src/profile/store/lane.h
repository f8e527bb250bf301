/* A sequence of rows, each stored as its changes from the one before: from census to census, most
 * bands stay as they were. Lanes know nothing of each other, so several can be written or read at
 * the same time. A value of zero is the same as none. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Bands are below 2^24, and the values of a row add up to at most 2^60. */
typedef struct {
    uint32_t band;
    uint64_t value;
} Entry;

typedef struct Lane Lane;

Lane *lane_new(void);
Lane *lane_copy(const Lane *lane);
void lane_free(Lane *lane);

/* Returns the row's number, from 0. A band that repeats counts with its sum. */
uint32_t lane_append(Lane *lane, const Entry *entries, size_t count);
/* Ends the writing with an empty row, so that a reader of changes is left with all bands at zero.
 */
void lane_close(Lane *lane);

/* The closing row counts too. */
uint32_t lane_row_count(const Lane *lane);
/* No band of the lane is as high as this. */
uint32_t lane_band_bound(const Lane *lane);
/* A band's sum over all rows of a closed lane, modulo 2^64. */
uint64_t lane_band_sum(const Lane *lane, uint32_t band);

typedef void (*LaneVisitor)(void *context, uint32_t row, const Entry *changes, size_t count);

/* Visits each row as changes: adding each entry to its band, modulo 2^64, turns the previous row
 * into this one. A band may occur twice. Bands are translated by `numbers`, unless that is NULL. */
void lane_visit(const Lane *lane, const uint32_t *numbers, LaneVisitor visit, void *context);
