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

/* Among how many visitors samples_visit_changes shares the rows. */
enum { SAMPLES_VISITORS = 2 };

typedef struct Samples Samples;

Samples *samples_new(void);
void samples_free(Samples *samples);
/* How many threads may work on the table at once; at first, one. */
unsigned samples_threads(const Samples *samples);
void samples_set_threads(Samples *samples, unsigned threads);

/* Adds to a band of the open row. Returns false if the row would then exceed LIMIT_TOTAL. */
bool samples_add(Samples *samples, uint32_t band, uint64_t value);
/* Adds at most 256 entries, whose values come to `total`, to an open row that has room for them. */
void samples_add_all(Samples *samples, const Entry *entries, size_t count, uint64_t total);
/* Whether the open row can take `total` more, and stay below LIMIT_TOTAL. */
bool samples_has_room(const Samples *samples, uint64_t total);

/* Takes over a closed lane that was written elsewhere, so that its rows can be staged. Returns a
 * zeroed array with an element for each of its bands, in which the caller must put the table's
 * number for a band before it stages a row that has it. */
uint32_t *samples_adopt(Samples *samples, Lane *lane);
/* Makes a row of the lane that was adopted last the open row, which must be empty. It has `count`
 * entries, and must then be committed or discarded. */
void samples_stage_row(Samples *samples, uint32_t row, size_t count);
bool samples_row_is_empty(const Samples *samples);

void samples_commit_row(Samples *samples, Nanos time, Nanos written);
void samples_discard_row(Samples *samples);

/* Copies the committed rows of an unfinished table. The copy is unfinished too. */
Samples *samples_copy(const Samples *samples);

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

/* A band's sum over all rows of a finished table, modulo 2^64. */
double samples_band_weight(const Samples *samples, uint32_t band);

/* `row` indexes samples_rows. No band occurs twice in `entries`. */
typedef void (*RowVisitor)(void *context, size_t row, const Entry *entries, size_t count);

/* Visits the rows from `first` up to but not including `end`, in no particular order. */
void samples_visit(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                   void *context);

#define ROW_NOT_WANTED SIZE_MAX

/* Like samples_visit, but the entries are changes since the visitor's previous row (see
 * lane_visit), so other rows come too, as ROW_NOT_WANTED. The visitors work in parallel, each with
 * its own context. Which rows each gets, and in what order, depends on how the log was divided for
 * reading, so they must compute only what does not: sums of integers, and extremes. */
void samples_visit_changes(const Samples *samples, size_t first, size_t end, RowVisitor visit,
                           void *const contexts[SAMPLES_VISITORS]);
