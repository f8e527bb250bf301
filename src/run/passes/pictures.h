/* The last pass: from figures to picture files. */
#pragma once

#include "run/files/destinations.h"

typedef struct {
    const GPtrArray *results; /* of InputResult */
    const GPtrArray *rows;    /* of OverviewRow */
    const Figure *grid;       /* NULL unless one figure has all the inputs */
    const Palette *palette;
} Pictures;

/* `messages` gets what concerns no one input. */
void draw_pictures(const RunContext *run, const Pictures *pictures, GPtrArray *messages);
