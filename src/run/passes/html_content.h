/* Gathers what the HTML page of an input, or of a batch, holds. */
#pragma once

#include "run/passes/answers.h"

/* Gives the question's result its page, and a drawing for each section. `asked` is the first of the
 * charts that were asked for. */
void html_content_of_input(const Question *question, Chart asked);

/* One section, of the table and `charts` scenes. */
PageContent *html_content_of_overview(const Plan *plan, const GPtrArray *rows, size_t charts);
