/* What the HTML page of an input, or of an overview, is to hold. */
#pragma once

#include "run/passes/answers.h"

/* Adds the HTML page and its drawings to the question's result. It opens on the tab of `asked`. */
void html_content_of_input(const Question *question, Chart asked);

/* These serve a pipeline with tabs of its own. The first makes a page with the chart's title,
 * verdicts and first view; the second adds a tab that holds only the chart's findings. */
PageContent *html_content_about(const RunContext *run, const Query *query, Chart chart);
PageSection *html_content_add_words(PageContent *page, Chart chart);

/* `figures` gives the Figure of each row that has one. The page has one scene. */
PageContent *html_content_of_overview(const RunContext *run, const GPtrArray *rows,
                                      GHashTable *figures);
