/* The state that the parts of page_run share. */
#pragma once

#include "output/page/columns.h"
#include "output/page/page_source.h"

typedef struct {
    ColumnWriter columns;
    const PageSource *source;
    size_t most_events; /* of one sort; beyond that they are merged */
    bool thinned;       /* something other than the censuses did not fit */
} RunWriter;
