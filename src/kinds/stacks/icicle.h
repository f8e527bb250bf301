/* A tree of stacks as rows of boxes, callers above callees. */
#pragma once

#include "chart/pages/figure.h"

/* For a sketch whose shapes are StackNode. */
extern const PanelDrawing ICICLE;
