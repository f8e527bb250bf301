/* The overview of a batch as small charts. */
#pragma once

#include "analysis/gates/overview.h"
#include "chart/model/panels.h"

/* Sketches a small chart for each OverviewRow. `figures` maps a row to its run's Figure, if any. */
Sketch *overview_sketch(const GPtrArray *rows, GHashTable *figures);
