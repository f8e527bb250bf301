/* What the HTML page of an input, or of an overview, is to hold. */
#pragma once

#include "run/passes/answers.h"

/* Gives the question's result its page, and the drawings for that. `asked` is the tab that it opens
 * on. */
void html_content_of_input(const Question *question, Chart asked);

/* For a pipeline with tabs of its own: a page with the title, the verdicts and the first view of
 * this chart; and a tab that has only the chart's findings so far. */
PageContent *html_content_about(const RunContext *run, const Query *query, Chart chart);
PageSection *html_content_add_words(PageContent *page, Chart chart);

/* `figures` gives the Figure of each row that has one. The page has one scene. */
PageContent *html_content_of_overview(const RunContext *run, const GPtrArray *rows,
                                      GHashTable *figures);
