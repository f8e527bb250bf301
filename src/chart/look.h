/* How a chart is to look, and the inks of each theme. */
#pragma once

#include "chart/colour.h"

typedef enum { THEME_LIGHT, THEME_DARK, THEME_PRINT, THEME_AUTO, THEME_COUNT } ThemeKind;
typedef enum { STYLE_AREA, STYLE_PERCENT, STYLE_LINES, STYLE_STREAM, STYLE_COUNT } PlotStyle;
typedef enum { LEGEND_RIGHT, LEGEND_BOTTOM, LEGEND_NONE, LEGEND_DIRECT, LEGEND_AUTO } LegendPlace;

/* Each ends in NULL. */
extern const char *const THEME_NAMES[THEME_COUNT + 1];
extern const char *const STYLE_NAMES[STYLE_COUNT + 1];
extern const char *const LEGEND_NAMES[LEGEND_AUTO + 1];

/* The far ends of the two axes; 0 where there is no wish. */
typedef struct {
    double x, y;
} Extent;

typedef struct {
    double width, height; /* px */
    bool size_chosen;     /* or else a page may take the height that its figure needs */
    ThemeKind theme;
    bool transparent, pattern;
    PlotStyle style;
    LegendPlace legend;
    bool key_pages;    /* the legend goes on pages of its own */
    const char *title; /* NULL for the sketch's own; empty for no heading */
    bool one_line_title;
    const char *subtitle, *footer, *x_label, *y_label; /* likewise */
    double font_size;  /* px of the main text; 0 to follow the page */
    bool plain;        /* a figure for an audience: names alone, and no remarks on method */
    bool for_paper;    /* it must read in grey, and its plot must fill most of it */
    bool bands_chosen; /* so all are drawn, however short of room */
    bool fixed_shape;  /* as a slide has */
    bool logarithmic;
    Extent limit;        /* exactly this, even if it cuts the data */
    bool axis_from_zero; /* even for a log that starts late */
} Look;

typedef struct {
    Ink background, text, muted, grid, axis, alert, caution, remainder, panel;
} Theme;

Look look_default(void);
const Theme *look_theme(const Look *look);

/* That for text, if the role is not one of a warning. */
Ink theme_ink(const Theme *theme, InkRole role);

enum { THEME_INKS = sizeof(Theme) / sizeof(Ink) };
void theme_list(const Theme *theme, Ink inks[THEME_INKS]);
