/* How a chart is to look, and the inks of each theme. */
#pragma once

#include "chart/scene/colour.h"

typedef enum { THEME_LIGHT, THEME_DARK, THEME_PRINT, THEME_AUTO, THEME_COUNT } ThemeKind;
typedef enum { STYLE_AREA, STYLE_PERCENT, STYLE_LINES, STYLE_STREAM, STYLE_COUNT } PlotStyle;
typedef enum { LEGEND_RIGHT, LEGEND_BOTTOM, LEGEND_NONE, LEGEND_DIRECT, LEGEND_AUTO } LegendPlace;

/* Each ends in NULL. */
extern const char *const THEME_NAMES[THEME_COUNT + 1];
extern const char *const STYLE_NAMES[STYLE_COUNT + 1];
extern const char *const LEGEND_NAMES[LEGEND_AUTO + 1];

/* The far ends of the two axes; 0 leaves an end to the data. */
typedef struct {
    double x, y;
} Extent;

typedef struct {
    double width, height; /* px */
    double font_size;     /* px of the main text; 0 to follow the page */
    Extent limit;         /* fixed axis ends, even if they cut the data */

    /* Each is NULL for the sketch's own, and empty for none. */
    const char *title, *subtitle, *footer, *x_label, *y_label;

    ThemeKind theme;
    PlotStyle style;
    LegendPlace legend;
    bool transparent, pattern, one_line_title, logarithmic;
    bool size_chosen;    /* if false, a page may grow to fit its figure */
    bool fixed_shape;    /* the page keeps its size, as a slide must */
    bool bands_chosen;   /* the number of bands was chosen, so all are drawn */
    bool key_pages;      /* the legend goes on pages of its own */
    bool plain;          /* for papers and slides: no figures in the legend, no remarks on method */
    bool no_verdicts;    /* no word of leaks, growth or gates */
    bool for_paper;      /* it must read in grey, and its plot must fill most of it */
    bool axis_from_zero; /* time starts at 0, even for a log that starts late */
} Look;

typedef struct {
    Ink background, text, muted, grid, axis, alert, caution, remainder, panel;
} Theme;

Look look_default(void);
const Theme *look_theme(const Look *look);

/* A theme has no ink for INK_DATA, so that role gets the ink for text. */
Ink theme_ink(const Theme *theme, InkRole role);
