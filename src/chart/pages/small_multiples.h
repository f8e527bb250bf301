/* Many small charts on one page, each of a few curves on axes of its own. */
#pragma once

#include "chart/pages/figure.h"

enum { MULTIPLE_CURVES = 3, MAX_MULTIPLES = 120 };

/* One small chart. Its strings belong to the sketch. */
typedef struct {
    const char *name;
    const char *tag, *comment; /* beside the name, and under it; either may be NULL */
    InkRole role;              /* of the tag */
    Notation notation;
    GArray *curves[MULTIPLE_CURVES]; /* of Point, from left to right */
    const char *first, *last;        /* what the ends of the axis are called */
    GArray *marks;                   /* of double: places that get a line */
    GArray *breaks;                  /* of double: places that get a fainter line */
    double to;                       /* if it is not 0, the axis runs from 0 to here */
    bool fits_values;                /* the vertical axis need not start at zero */
    double shade_from, shade_to;     /* a stretch to point out, if they differ */
} Multiple;

/* The legend text for each element of a Multiple; NULL for an element that is never drawn. */
typedef struct {
    const char *curves[MULTIPLE_CURVES], *mark, *shade, *breaks;
    const char *axis; /* what the horizontal axes measure */
} MultiplesKey;

/* Turns `sketch` into an empty page of small charts. `key` must be static. */
void multiples_begin(Sketch *sketch, const MultiplesKey *key);

/* Adds a chart with no curves or marks. The returned pointer is valid until the next call. */
Multiple *multiples_add(Sketch *sketch, const char *name);
