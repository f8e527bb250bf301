#include "output/png.h"

#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <string.h>

static void append_bytes(png_structp png, png_bytep data, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)data, (gssize)size);
}

static void flush_nothing(png_structp png G_GNUC_UNUSED)
{
}

/* Converts a row of cairo's pixels (native-endian, premultiplied) to RGB or RGBA bytes. RGB is
 * written 8 bytes at a time, so `out` needs spare room at its end. */
static void convert_row(const uint32_t *pixels, size_t width, bool with_alpha, uint8_t *out)
{
    for (size_t x = 0; !with_alpha && x < width; x += 2) {
        const uint64_t second = pixels[MIN(x + 1, width - 1)] & 0xFFFFFF;
        const uint64_t bytes = GUINT64_TO_BE((uint64_t)pixels[x] << 40 | second << 16);
        memcpy(out + 3 * x, &bytes, sizeof bytes);
    }
    for (size_t x = 0; with_alpha && x < width; x++) {
        const uint32_t alpha = pixels[x] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            const uint32_t value = (pixels[x] >> shift) & 0xFF;
            *out++ = (uint8_t)(alpha > 0 ? (value * 255 + alpha / 2) / alpha : value);
        }
        *out++ = (uint8_t)alpha;
    }
}

/* Returns the bytes as a zlib stream, or NULL for lack of memory. */
static GByteArray *compressed(const uint8_t *bytes, size_t size)
{
    enum { LEVEL = 1 };
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *out = compressor != NULL ? g_try_malloc(room) : NULL;
    const size_t used =
        out != NULL ? libdeflate_zlib_compress(compressor, bytes, size, out, room) : 0;
    libdeflate_free_compressor(compressor);
    return out != NULL ? g_byte_array_new_take(out, used) : NULL;
}

/* Returns the compressed rows, each led by filter byte 0; NULL for lack of memory. Rows without
 * alpha are shorter than cairo's, so they are converted in place. */
static GByteArray *compress_rows(cairo_surface_t *surface, bool with_alpha)
{
    const size_t width = (size_t)cairo_image_surface_get_width(surface);
    const size_t height = (size_t)cairo_image_surface_get_height(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    const size_t row_bytes = 1 + width * (with_alpha ? 4 : 3);
    uint8_t *const pixels = cairo_image_surface_get_data(surface);
    g_autofree uint8_t *room = with_alpha ? g_try_malloc_n(height, row_bytes) : NULL;
    g_autofree uint8_t *row = g_malloc0(row_bytes + sizeof(uint64_t));
    uint8_t *const rows = with_alpha ? room : pixels;
    for (size_t y = 0; rows != NULL && y < height; y++) {
        convert_row((const uint32_t *)(const void *)(pixels + y * stride), width, with_alpha,
                    row + 1);
        memcpy(rows + y * row_bytes, row, row_bytes);
    }
    return rows != NULL ? compressed(rows, height * row_bytes) : NULL;
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *surface,
                        const GByteArray *packed)
{
    const bool with_alpha = cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32;
    png_set_IHDR(png, info, (png_uint_32)cairo_image_surface_get_width(surface),
                 (png_uint_32)cairo_image_surface_get_height(surface), 8,
                 with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", packed->data, packed->len);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

bool encode_png(GString *out, cairo_surface_t *surface, double dots_per_inch,
                const Document *document)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    cairo_surface_flush(surface);
    g_autoptr(GByteArray) packed =
        compress_rows(surface, cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32);
    volatile bool encoded = false;
    if (info != NULL && packed != NULL) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            const png_uint_32 per_metre = (png_uint_32)lround(dots_per_inch / 0.0254);
            png_text title = {.compression = PNG_ITXT_COMPRESSION_NONE,
                              .key = (char *)"Title",
                              .text = document->title};
            png_set_write_fn(png, out, append_bytes, flush_nothing);
            png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
            png_set_text(png, info, &title, 1);
            write_image(png, info, surface, packed);
            encoded = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    return encoded;
}
