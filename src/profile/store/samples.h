/* A sparse table of 64-bit values: a row for each census, a column for each band. Rows are stored
 * as differences, so they can be read only from the first to the last. */
#pragma once

#include "base/units.h"
#include "profile/store/lane.h"

#include <glib.h>

typedef struct {
    Nanos time;      /* wall clock */
    Nanos written;   /* when the runtime had finished writing the row */
    uint32_t serial; /* its place in the file */
} Row;

enum { SAMPLES_LANES = 2 };

typedef struct Samples Samples;

Samples *samples_new(void);
void samples_free(Samples *samples);

/* Adds to a band of the open row. Returns false if the row would then exceed LIMIT_TOTAL. */
bool samples_add(Samples *samples, uint32_t band, uint64_t value);
/* Adds at most 256 entries to the open row. Adds none, and returns false, if the row would reach
 * LIMIT_TOTAL. */
bool samples_add_all(Samples *samples, const Entry *entries, size_t count);
void samples_commit_row(Samples *samples, Nanos time, Nanos written);
void samples_discard_row(Samples *samples);

/* Copies the committed rows of an unfinished table. The copy is unfinished too. */
Samples *samples_copy(Samples *samples);

/* Copies the rows of `finished` from `first` on into an unfinished table, which also gets the open
 * row of `writing`. */
Samples *samples_tail(const Samples *finished, size_t first, const Samples *writing);

/* Replaces each row's times by its place in the file. */
void samples_count_rows(Samples *samples);
/* Ends the writing and puts the rows in time order. Returns true if they needed sorting. */
bool samples_finish(Samples *samples);

/* Drops the rows that took longer than `longest` to write. Call it after samples_finish. */
void samples_drop_slower(Samples *samples, Nanos longest);

size_t samples_row_count(const Samples *samples);
const Row *samples_rows(const Samples *samples);

/* How many entries the committed rows have, in all. */
uint64_t samples_entry_count(const Samples *samples);

/* A band's sum over all rows, approximately. */
double samples_band_weight(const Samples *samples, uint32_t band);

/* `row` indexes samples_rows. No band occurs twice in `entries`. */
typedef void (*RowVisitor)(void *context, size_t row, const Entry *entries, size_t count);

/* Visits the rows from `first` up to but not including `end`, in no particular order. */
void samples_visit(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                   void *context);

#define ROW_NOT_WANTED SIZE_MAX

/* Like samples_visit, but the entries are changes since the lane's previous row (see
 * lane_visit_changes), so rows outside the range come too, as ROW_NOT_WANTED. The lanes are visited
 * in parallel, each with its own context. Which lane a row is in depends only on the data. */
void samples_visit_changes(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                           void *const contexts[SAMPLES_LANES]);
