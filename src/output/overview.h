/* The overview of a batch, for people and for programs. */
#pragma once

#include "output/writer.h"

WriteOverview write_overview_text, write_overview_markdown, write_overview_json,
    write_overview_junit;

/* Writes workflow commands, which GitHub shows at the source line of the band that is blamed. */
WriteOverview write_github_annotations;

/* Adds a table of the first `listed` rows. */
void overview_tabulate(const GPtrArray *rows, guint listed, GPtrArray *tables);

/* Returns the row's error, followed by a line for each gate that did not pass. */
char *overview_details(const OverviewRow *row);
