/* A tree as rows of boxes, parents above their children. */
#pragma once

#include "chart/pages/figure.h"

/* Nodes are in depth-first order, larger children first. A node has the colour of the band whose
 * key its name has. */
typedef struct {
    Band name;
    uint32_t depth;
    bool caf;
    uint64_t own, inherited; /* inherited includes own */
} TreeNode;

/* Returns the nodes that have bytes of their own, the largest first. */
GArray *tree_owners(const GArray *nodes);

/* For a sketch whose shapes are TreeNode. The first lists the largest nodes in its legend, and the
 * second the bands that many nodes share. */
extern const PanelDrawing ICICLE, ICICLE_OF_BANDS;
