/* Takes bytes in memory through the layers, for the unit tests and the fuzzers. */
#pragma once

#include "analysis/analyse.h"
#include "chart/chart.h"
#include "formats/read.h"

/* Each read returns at most `read_bytes`, and the window slides by `chunk_bytes`. */
Profile *profile_in_pieces(Bytes log, size_t read_bytes, size_t chunk_bytes, GError **error);
Profile *profile_of(Bytes log, GError **error);

/* For all the bands, on the wall clock. */
Query query_for_everything(void);

/* Every character is half its size wide. */
Measurer even_measurer(void);

/* The pages of a chart of `view`; of a whole report if the view has a table. */
Document *document_of(const View *view, const Look *look, Measurer measurer);
