/* Lays out a figure on a page. */
#pragma once

#include "chart/legend/legend.h"

/* How to draw a sketch that does not show series over time. */
struct PanelDrawing {
    Legend *(*legend)(const Page *page, const Sketch *sketch);
    void (*draw)(const Page *page, const Sketch *sketch, Box room);
    /* Returns the page height wanted, in px at the default text size; 0 for the default height. */
    double (*height)(const Sketch *sketch, const Look *look);
};

/* Adds the figure's page, and any key pages. The first figure also names the document. */
void figure_add(const Layout *layout, const Figure *figure);
/* Returns how far the figure's axes reach, for use as Figure.least of other figures. */
Extent figure_extent(const Look *look, const Figure *figure);
