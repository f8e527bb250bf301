/* A figure is a list of panels under one caption, with one legend and shared axes. */
#pragma once

#include "chart/model/sketch.h"

typedef struct {
    const Sketch *sketch;
    char *name, *detail; /* its heading; NULL for a panel that stands alone */
} Panel;

typedef struct {
    const Sketch *subject; /* what the caption and the legend describe */
    GArray *panels;        /* of Panel, in reading order */
    GPtrArray *sketches;   /* the subject, and then those of the other panels */
    Caption caption;       /* the subject's, or what the panels of a grid share */
    Sketch *own_sketch;    /* the sketch that this figure owns; may be NULL */
    bool is_grid;
    Extent least; /* how far the axes must reach, to match other figures */
} Figure;

/* The sketches must outlive the figure. `baseline` is NULL for a figure of one panel. */
Figure *figure_new(const Sketch *subject, const Sketch *baseline);

/* Adds a panel to `grid`, or to a new grid if that is NULL, and returns the grid. */
Figure *figure_add_to_grid(Figure *grid, const Sketch *sketch, const char *name);

void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

static inline const Panel *figure_panel(const Figure *figure, size_t index)
{
    return &g_array_index(figure->panels, Panel, index);
}
