/* Gathers what the HTML page of an input, or of a batch, holds. */
#pragma once

#include "run/answers.h"

/* Gives the question's result its page, and a drawing for each section. `asked` is the first of the
 * charts that were asked for. */
void explore_input(const Question *question, Chart asked);

/* One section, of the table and `charts` scenes. */
PageContent *explore_overview(const Plan *plan, const GPtrArray *rows, size_t charts);
