/* A sequence of rows, each stored as its changes from the one before: from census to census, most
 * bands stay as they were. A table deals its rows to several lanes, which can be decoded at the
 * same time. A value of zero is the same as none. */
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

/* `serial` is the row's place in the file. A band that repeats counts with its sum. */
void lane_append(Lane *lane, uint32_t serial, const Entry *entries, size_t count);
double lane_band_weight(const Lane *lane, uint32_t band);

typedef void (*LaneVisitor)(void *context, size_t serial, const Entry *entries, size_t count);

/* Visits the rows whose serial is below `end`. Their entries are in no particular order. */
void lane_visit(const Lane *lane, size_t end, LaneVisitor visit, void *context);

/* Visits the same rows as changes: adding each entry to its band, modulo 2^64, turns the previous
 * row into this one. A band may occur twice. */
void lane_visit_changes(const Lane *lane, size_t end, LaneVisitor visit, void *context);
