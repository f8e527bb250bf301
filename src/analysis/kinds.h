/* One function for each kind of chart. Each fills a view that timeline_open has prepared, or
 * fails with ERROR_NO_DATA and says how to get a log that has what it needs. */
#pragma once

#include "analysis/timeline.h"

typedef bool (*FillFunction)(const Timeline *timeline, View *view, GError **error);

bool heap_fill(const Timeline *timeline, View *view, GError **error);
bool memory_fill(const Timeline *timeline, View *view, GError **error);
bool stacks_fill(const Timeline *timeline, View *view, GError **error);
bool ticky_fill(const Timeline *timeline, View *view, GError **error);
bool sparks_fill(const Timeline *timeline, View *view, GError **error);

typedef struct {
    const char *key, *label, *meaning;
} GaugeNames;

extern const GaugeNames GAUGE_NAMES[GAUGE_COUNT];
