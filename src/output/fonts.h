/* The bundled fonts, and the shaping of text with them. */
#pragma once

#include "base/error.h"
#include "chart/scene/scene.h"

#include <cairo.h>

/* Shared by all threads; a process has one. */
typedef struct Fonts Fonts;

/* Loads the bundled fonts from `directory`. The system's are read only if some text needs them. */
Fonts *fonts_open(const char *directory, GError **error);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)

/* Uses the font file or installed family `name`; false if not found. Call before setting text. */
bool fonts_prefer(Fonts *fonts, const char *name);

bool fonts_are_in(const char *directory);

/* A typesetter may be used by only one thread at a time, like the pango font maps that it holds. */
typedef struct Typesetter Typesetter;

Typesetter *typesetter_new(Fonts *fonts);
void typesetter_free(Typesetter *typesetter);

const char *typesetter_family(const Typesetter *typesetter);
Measurer typesetter_measurer(Typesetter *typesetter);

/* Whether some character of the text is in no font, and would be drawn as a box. */
bool typesetter_lacks(Typesetter *typesetter, const char *text, Face face);

/* Draws in the current colour, starting at `origin` on the baseline. */
void typesetter_show(Typesetter *typesetter, cairo_t *cairo, Point origin, const char *text,
                     TextStyle style);

/* The size at which glyphs are shaped, and their outlines given. */
enum { GLYPH_SIZE = 64 };

typedef struct {
    const cairo_path_t *outline; /* one pointer for each glyph, owned by the typesetter */
    Point at;                    /* from the start of the baseline */
} Glyph;

/* Returns a Glyph for each visible glyph of the text. */
GArray *typesetter_glyphs(Typesetter *typesetter, const char *text, Face face);

/* Parses "#c33", "#d62728" or a CSS colour name; false if invalid. It is here as it uses pango. */
bool parse_colour_name(const char *text, Colour *colour);
