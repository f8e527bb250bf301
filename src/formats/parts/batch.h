/* What one thread has made of one part of a log, without knowing what came before it.
 *
 * Bands are most of the work, so they are decoded in full: a batch numbers them in a table of its
 * own, and codes each whole census. Any other record that matters is only copied. The log's reader
 * then goes through the batch in order, and decides what each item means. Where it finds one out of
 * place, it drops the batch and reads on from that item's offset, so a batch can never change the
 * result. */
#pragma once

#include "profile/builder.h"

typedef struct Batch Batch;

/* Bands that follow one another in the log. */
typedef struct {
    size_t count;
    uint64_t total;
    Nanos earliest, last_time; /* of its bands, in a format in which they have times */
    bool is_census;            /* it is all of a census, and so is a row of the batch's lane */
    size_t place;              /* that row, or else where its entries begin */
    uint32_t known;            /* how many different bands the batch had met by its end */
} Piece;

typedef struct {
    uint64_t offset;    /* in the log */
    const Piece *piece; /* NULL for a record */
    Bytes record;
} Item;

Batch *batch_new(void);
/* Empties it for another part, and keeps its memory. */
void batch_reset(Batch *batch);
void batch_free(Batch *batch);

typedef enum { RECORD_OTHER, RECORD_ENDS_CENSUS } RecordRole;

/* A record that ends a census must make the reader commit or discard it. */
void batch_add_record(Batch *batch, uint64_t offset, Bytes record, RecordRole role);
/* Says that the last record began a census. */
void batch_begin_census(Batch *batch);
/* What the bands of a run are looked up in, for batch_add_bands. */
const Identities *batch_identities(const Batch *batch);
/* `offset` is that of the run's first band. Adds none, and returns false, if the run is empty or
 * has a band that a builder might refuse. */
bool batch_add_bands(Batch *batch, uint64_t offset, const BandRun *run);
/* Gives the time of the last band that was just added, and one before which none of them is. */
void batch_note_times(Batch *batch, Nanos earliest, Nanos last);
/* Whether it takes so much memory that its part should end here. */
bool batch_is_full(const Batch *batch);
/* Ends the writing. The batch then stands for the log up to `offset`. */
void batch_close(Batch *batch, uint64_t offset);

/* Gives the items in order. After the last it returns false, and only sets item->offset, to where
 * the batch ends. */
bool batch_next(Batch *batch, Item *item);
/* Adds the piece to the builder's open census. False, with no effect, if it does not fit there. */
bool batch_deliver(Batch *batch, const Piece *piece, Builder *builder);
