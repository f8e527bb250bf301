/* The overview of a batch as small charts. */
#pragma once

#include "analysis/gates/overview.h"
#include "chart/model/panels.h"

/* `figures` maps an OverviewRow to its run's Figure, where it has one. */
Sketch *overview_sketch(const GPtrArray *rows, GHashTable *figures);
