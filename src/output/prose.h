/* A chart in words and tables. */
#pragma once

#include "output/writer.h"

WriteChart write_text, write_markdown;

/* Adds a table of the bands that changed most, and of the rest together. */
void tabulate_changes(const Comparison *comparison, const Notation *notation, size_t most,
                      GPtrArray *tables);
