/* What the HTML page of an input, or of an overview, is to hold. */
#pragma once

#include "run/passes/answers.h"

/* Adds the HTML page and its drawings to the question's result. It opens on the tab of `asked`. */
void html_content_of_input(const Question *question, Chart asked);

/* For a pipeline that adds its own tabs. html_content_about makes a page with the chart's title,
 * verdicts and first view; html_content_add_words adds a tab with only the chart's findings and
 * tables. */
PageContent *html_content_about(const RunContext *run, Chart chart);
PageSection *html_content_add_words(PageContent *page, Chart chart);

/* Has the script draw the last tab from the chart's JSON. */
void html_content_plot_json(PageContent *page, PageSection *section, Chart chart);

/* Returns the overview's page, which has one scene. Each row has a plot, in the same order. */
PageContent *html_content_of_overview(const RunContext *run, const GPtrArray *rows,
                                      const GPtrArray *results);
