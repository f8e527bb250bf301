/* The one list of the kinds of chart. */
#include "kinds/kind.h"

extern const ChartKind HEAP_CHART, MEMORY_CHART, GC_CHART, THREADS_CHART, STACKS_CHART, TICKY_CHART,
    SPARKS_CHART, HISTORY_CHART, DIAGNOSIS_CHART;

const ChartKind *const CHART_KINDS[] = {
    &HEAP_CHART,  &MEMORY_CHART, &GC_CHART,      &THREADS_CHART,   &STACKS_CHART,
    &TICKY_CHART, &SPARKS_CHART, &HISTORY_CHART, &DIAGNOSIS_CHART, NULL};

const ChartKind *const DEFAULT_KIND = &HEAP_CHART;
const ChartKind *const STAND_IN_KIND = &MEMORY_CHART;
const ChartKind *const DIAGNOSIS_KIND = &DIAGNOSIS_CHART;
