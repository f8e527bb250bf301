/* Colours, and how different two of them look. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Colour; /* 0xTTRRGGBB, in sRGB; TT is its transparency */

static inline Colour colour_faded(Colour colour, double opacity)
{
    return colour | (Colour)(255 * (1 - opacity)) << 24;
}

static inline double colour_opacity(Colour colour)
{
    return 1 - (double)(colour >> 24) / 255;
}

/* Returns one channel, from 0 to 1. Channel 0 is red, 1 is green and 2 is blue. */
static inline double colour_channel(Colour colour, int channel)
{
    return (double)((colour >> (16 - 8 * channel)) & 0xFF) / 255;
}

Colour colour_grey(double level);
Colour colour_mix(Colour from, Colour to, double share);

/* From lightness (0 to 1), chroma and hue (in turns) in the Oklab space. */
Colour colour_from_lch(double lightness, double chroma, double hue);

/* Black or white, whichever reads better on `ground`. */
Colour colour_ink_on(Colour ground);

/* The least Oklab distance between the two for normal sight and the three dichromacies. */
double colour_distance(Colour left, Colour right);

/* What a colour is used for. A theme has a colour for each role except INK_DATA. */
typedef enum {
    INK_DATA, /* a band's own colour, or one that is derived from it */
    INK_BACKGROUND,
    INK_TEXT,
    INK_MUTED,
    INK_GRID,
    INK_AXIS,
    INK_ALERT,
    INK_CAUTION,
    INK_REMAINDER,
    INK_PANEL,
    INK_ROLE_COUNT,
} InkRole;

typedef struct {
    Colour colour;
    InkRole role;
} Ink;

static inline Ink data_ink(Colour colour)
{
    return (Ink){colour, INK_DATA};
}

const char *ink_role_name(InkRole role);
