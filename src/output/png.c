#include "output/png.h"

#include <math.h>
#include <png.h>

static void append_bytes(png_structp png, png_bytep data, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)data, (gssize)size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* Cairo's pixels are native-endian words with the alpha multiplied in. */
static void convert_row(const uint32_t *pixels, size_t width, bool with_alpha, uint8_t *out)
{
    for (size_t x = 0; x < width; x++) {
        const uint32_t pixel = pixels[x];
        const uint32_t alpha = pixel >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            const uint32_t value = (pixel >> shift) & 0xFF;
            *out++ = (uint8_t)(with_alpha && alpha > 0 ? (value * 255 + alpha / 2) / alpha : value);
        }
        if (with_alpha) {
            *out++ = (uint8_t)alpha;
        }
    }
}

/* Flat colours and repeated glyphs compress best unfiltered, and level 3 is the last fast one. */
static void write_image(png_structp png, png_infop info, cairo_surface_t *surface, uint8_t *row)
{
    const bool with_alpha = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32;
    const png_uint_32 width = (png_uint_32)cairo_image_surface_get_width(surface);
    const png_uint_32 height = (png_uint_32)cairo_image_surface_get_height(surface);
    png_set_IHDR(png, info, width, height, 8, with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    const uint8_t *pixels = cairo_image_surface_get_data(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    for (size_t y = 0; y < height; y++) {
        const uint32_t *line = (const uint32_t *)(const void *)(pixels + y * stride);
        if (with_alpha) { /* two calls, so that each is compiled for its own case */
            convert_row(line, width, true, row);
        } else {
            convert_row(line, width, false, row);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

bool encode_png(GString *out, cairo_surface_t *surface, double dots_per_inch,
                const Document *document)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    uint8_t *const row = g_malloc_n((size_t)cairo_image_surface_get_width(surface), 4);
    volatile bool encoded = false;
    if (info != NULL) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            const png_uint_32 per_metre = (png_uint_32)lround(dots_per_inch / 0.0254);
            png_text title = {.compression = PNG_ITXT_COMPRESSION_NONE,
                              .key = (char *)"Title",
                              .text = document->title};
            png_set_write_fn(png, out, append_bytes, flush_nothing);
            png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
            png_set_text(png, info, &title, 1);
            cairo_surface_flush(surface);
            write_image(png, info, surface, row);
            encoded = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    g_free(row);
    return encoded;
}
