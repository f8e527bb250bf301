/* Takes bytes in memory through the layers, for the unit tests and the fuzzers. */
#pragma once

#include "kinds/kind.h"
#include "run/inputs/recognise.h"

/* Each read returns at most `read_bytes`, and the window slides by `chunk_bytes`. */
Profile *profile_in_pieces(Bytes log, size_t read_bytes, size_t chunk_bytes, GError **error);
Profile *profile_of(Bytes log, GError **error);

/* For all the bands, on the wall clock. */
Query query_for_everything(void);

/* Every character is half its size wide. */
Measurer even_measurer(void);

/* The pages of a chart; of a whole report if its answer has a table. `baseline` is what that was
 * compared with, or NULL. */
Document *document_of(Chart chart, Answer *baseline, const Look *look, Measurer measurer);
/* With the colours of one sketch. */
void palette_assign_sketch(Palette *palette, const Sketch *sketch);
