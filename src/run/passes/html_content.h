/* What the HTML page of an input, or of an overview, is to hold. */
#pragma once

#include "run/passes/answers.h"

/* Gives the question's result its page, and the drawings for that. `asked` is the tab that it opens
 * on. */
void html_content_of_input(const Question *question, Chart asked);

/* `figures` gives the Figure of each row that has one. The page has one scene. */
PageContent *html_content_of_overview(const Plan *plan, const GPtrArray *rows, GHashTable *figures);
