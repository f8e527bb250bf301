/* Dashes, hatching and pixel snapping, shared so that every picture writer draws them alike.
 * `pixels` is the number of pixels in one unit of the scene. */
#pragma once

#include "chart/scene/scene.h"

typedef struct {
    int count;
    double lengths[4];
} Dashes;

Dashes dashes_of(Dash dash);

/* A rule on whole pixels. */
typedef struct {
    Point from, to;
    Stroke stroke;
} Rule;

Rule rule_on_pixels(const Item *item, double pixels);
Box box_on_pixels(Box box, double pixels);
/* Returns the radius of a tile's corners, which is 0 if the tile is too small to round. */
double tile_radius(Box box);

typedef struct {
    Point from, step;
} Segment;

/* A pattern, as plain strokes: a tiled surface would become a bitmap in some formats. */
typedef struct {
    GArray *segments;
    Colour colour;
    double width;
    Dashes dashes;
} Hatching;

/* Covers `box` with hatching that lines up with any other box's. The caller frees the segments. */
Hatching hatching_over(Box box, Paint paint);
