/* Paints a scene with cairo. */
#pragma once

#include "output/fonts.h"

/* One unit of `cairo` must be one px. Rules snap to a grid of `pixels_per_px` steps in each px. */
void paint_scene(cairo_t *cairo, const Scene *scene, Typesetter *typesetter, double pixels_per_px);
