/* The overview of a batch, for people and for programs. */
#pragma once

#include "output/writer.h"

WriteOverview write_overview_text, write_overview_markdown, write_overview_json,
    write_overview_junit;

/* Workflow commands, which GitHub shows at the place of the guilty band. */
WriteOverview write_github_annotations;

/* Adds a table of the first rows. */
void overview_tabulate(const GPtrArray *rows, guint listed, GPtrArray *tables);

/* The error, or each gate that did not pass. */
char *overview_details(const OverviewRow *row);
