/* A tree as rows of boxes, parents above their children. */
#pragma once

#include "chart/pages/figure.h"

/* Nodes are in depth-first order, larger children first. The key of `name` sets the colour. */
typedef struct {
    Band name;
    uint32_t depth;
    bool caf;
    uint64_t own, inherited; /* inherited includes own */
} TreeNode;

/* Returns the nodes that have bytes of their own, the largest first. */
GArray *tree_owners(const GArray *nodes);

/* Drawings for a sketch whose shapes are TreeNode. The legend of ICICLE lists the largest nodes;
 * that of ICICLE_OF_BANDS lists the sketch's bands. */
extern const PanelDrawing ICICLE, ICICLE_OF_BANDS;
