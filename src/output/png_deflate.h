/* Compresses the rows of a chart's image. A general compressor indexes every byte, which takes most
 * of a PNG's time; but nearly all of a chart repeats the pixel before or the row above. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t size, row_bytes, pixel_bytes;
} ImageRows;

/* A zlib stream (RFC 1950 and 1951). */
GByteArray *png_deflate(ImageRows rows);
