/* The parts of a page's run that are bands: their names under each grouping, and their values. */
#pragma once

#include "output/page/run_writer.h"

/* Writes the members that name a band into the open object. `colour_rules` may be NULL. */
void page_put_name(JsonWriter *json, const Band *band, const GPtrArray *colour_rules);

/* Writes `groupings` and `frames` for an array of Band into the open object. */
void page_put_groupings(RunWriter *writer, const GArray *bands);

/* Writes the heap, if the log has one. Returns the times of the censuses that it kept. */
GArray *page_put_censuses(RunWriter *writer);
/* Writes the ticky counters, if the log has any. */
void page_put_ticky(RunWriter *writer);
