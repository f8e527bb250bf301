/* The parts of a page's run that are events in time. Each writes nothing if the log has none. */
#pragma once

#include "output/page/run_writer.h"

void page_put_threads(RunWriter *writer);
void page_put_sparks(RunWriter *writer);
/* The runtime's sizes, and what it allocated. */
void page_put_sizes(RunWriter *writer);
void page_put_pauses(RunWriter *writer);
