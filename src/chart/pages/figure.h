/* Lays out a figure on a page. */
#pragma once

#include "chart/legend/legend.h"

/* For a sketch that is not of series over time. */
struct PanelDrawing {
    Legend *(*legend)(const Page *page, const Sketch *sketch);
    void (*draw)(const Page *page, const Sketch *sketch, Box room);
    /* The px that the page should have, at the default text size; 0 for the usual. */
    double (*height)(const Sketch *sketch, const Look *look);
};

/* Adds the figure's page, and any key pages. The first figure also names the document. */
void figure_add(const Layout *layout, const Figure *figure);
/* How far its axes reach, for others to match through Figure.least. */
Extent figure_extent(const Look *look, const Figure *figure);
