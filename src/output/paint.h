/* Paints a scene with cairo. */
#pragma once

#include "output/fonts.h"

/* One unit of `cairo` is one px. `pixels_per_px` is the grid that rules are set on. */
void paint_scene(cairo_t *cairo, const Scene *scene, Typesetter *typesetter, double pixels_per_px);
