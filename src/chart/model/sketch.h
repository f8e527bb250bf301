/* An answer reduced to what a picture can show: its words, and its series thinned to the width of a
 * page. It holds no reference to the answer or the profile. */
#pragma once

#include "analysis/gates/verdict.h"
#include "analysis/query/answer.h"
#include "chart/scene/look.h"

enum { MAX_CELLS = 6 };

/* The words around a figure. Any may be empty. */
typedef struct {
    const char *title, *headline, *notes;
    const char *verdict; /* what a comparison leads with */
    InkRole verdict_role;
    const char *command, *source; /* the footer */
    const char *description;      /* a text alternative, for screen readers */
    int64_t unix_time;            /* 0 if unknown */
} Caption;

/* A colour with a fixed meaning, for a band that a kind of chart always has. */
typedef struct {
    const char *key;
    Colour colour;
    guint slot; /* decides the pattern, and the grey */
} FixedColour;

/* The figures beside one band's name. */
typedef struct {
    Shown at[MAX_CELLS];
} Cells;

/* A range of indices into a sketch's times; `end` is exclusive. */
typedef struct {
    size_t first, end;
} Stretch;

typedef struct PanelDrawing PanelDrawing;

typedef struct {
    Caption caption;
    const char *subject; /* the title, less the program */
    const char *file;
    const char *name; /* that the user gave the run; may be NULL */
    ClockFacts clock;
    Notation notation;
    const char *clock_caveat; /* what the clock leaves out */
    const char *aside;        /* a line of text under the figure; may be NULL */
    double from, to;
    bool windowed;

    size_t columns; /* time slices; thinning keeps each one's highest and lowest total */
    size_t count;   /* of times */
    double *times;
    double *intervals; /* NULL unless the values are amounts, which are drawn as rates */
    uint64_t *totals;
    uint64_t peak; /* `peak` and `mean` are of the unthinned totals */
    double mean;
    GArray *bands, *overlays, *markers; /* as in an answer */
    size_t marker_count;                /* before thinning */
    GArray *changes; /* of Change, with portable families; NULL unless the run was compared */

    double mean_change; /* of the totals, if the run was compared */

    const char *const *headings; /* of the cells; static */
    size_t cell_count;
    Cells *cells; /* by band */

    Unit unit;
    const char *quantity; /* what the vertical axis measures; static */
    bool unspoken;        /* growth affects bands and colours, but no text mentions it */
    bool marks_peak;
    bool wide_legend; /* few bands with many figures each, which belong under the plot */
    bool nested;      /* lines that lie within each other, rather than a stack */
    bool stems;       /* each value is an event of its own, and 0 is none */
    bool stepped;     /* a value holds until the next */
    bool sequential;  /* the bands are ages, in colours from dark to light */
    const FixedColour *fixed_colours; /* static, ending in a NULL key; may be NULL */

    Stretch *extents; /* by band, if each is one run's line; else NULL */

    const PanelDrawing *drawing; /* NULL for series over time */
    GArray *shapes;              /* what `drawing` draws; may be NULL */
    const void *key;             /* static data for the legend of `drawing`; may be NULL */

    GStringChunk *text;
} Sketch;

/* How many columns of time are worth keeping on a page of this look with so many panels. */
size_t sketch_columns(const Answer *answer, const Look *look, size_t panels);
/* Sketches bytes over time, without cells. The columns end at `x_max`, if that is positive. */
Sketch *sketch_new(const Answer *answer, const Judgement *judgement, size_t columns, double x_max);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

/* The copy borrows the strings of the original, which must have no changes or shapes. */
Sketch *sketch_copy(const Sketch *sketch);

/* Copies into sketch->changes the largest changes, and those of bands that either sketch draws. */
void sketch_keep_changes(Sketch *sketch, const Comparison *comparison, const Sketch *baseline);

/* Returns the band's growth, or TREND_STEADY if the sketch must not mention growth. */
static inline Growth sketch_growth(const Sketch *sketch, const Series *band)
{
    return sketch->unspoken ? (Growth){TREND_STEADY, 0} : band->growth;
}

/* What is drawn for a value at `index`: the value itself, or its rate. */
double sketch_height(const Sketch *sketch, uint64_t value, size_t index);
