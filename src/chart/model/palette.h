/* Gives each band one colour throughout a set of charts, and remembers them in a --colors file. */
#pragma once

#include "base/error.h"
#include "chart/model/panels.h"
#include "chart/scene/scene.h"

typedef struct Palette Palette;

/* The colours that bands are given, in order of preference. */
Colour colour_in_slot(guint slot);

Palette *palette_new(void);
void palette_free(Palette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Palette, palette_free)

/* Loads the text of a --colors file. From then on no new band takes a colour that any band has,
 * since a later run may show the two together. */
bool palette_load(Palette *palette, Bytes text, GError **error);

/* Returns the loaded text plus a line for each new band; NULL without a file or a new band. */
GString *palette_updated_text(const Palette *palette);

/* Colours the bands of these figures. Bands that share a chart never share a
 * colour, and neighbours are distinct to colour-blind readers. */
void palette_assign(Palette *palette, const GPtrArray *figures);

/* Gives each band that one of `rules` matches that rule's colour, in every theme. */
void palette_apply_rules(Palette *palette, const GPtrArray *rules, const GPtrArray *figures);

/* Fixes the grey (0 is black) that an assigned band has in the print theme. */
void palette_set_shade(Palette *palette, const Band *band, double shade);

/* A band that was never assigned is painted as the remainder. */
Paint palette_paint(const Palette *palette, const Look *look, const Sketch *sketch,
                    const Band *band);
