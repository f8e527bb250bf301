/* difference A.png B.png: prints the share of small squares in which two pictures of one size are
 * clearly of different colours. Antialiasing averages out within a square. */
#include <cairo.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SQUARE = 4, CLEARLY = 32 };

static int square_sum(cairo_surface_t *picture, int left, int top, int shift)
{
    const uint8_t *data = cairo_image_surface_get_data(picture);
    int sum = 0;
    for (int y = top; y < top + SQUARE; y++) {
        const uint32_t *row =
            (const uint32_t *)(const void *)(data +
                                             (size_t)y *
                                                 (size_t)cairo_image_surface_get_stride(picture));
        for (int x = left; x < left + SQUARE; x++) {
            sum += (int)(row[x] >> shift & 0xFF);
        }
    }
    return sum;
}

static double differing_share(cairo_surface_t *one, cairo_surface_t *other)
{
    int squares = 0;
    int differing = 0;
    for (int y = 0; y + SQUARE <= cairo_image_surface_get_height(one); y += SQUARE) {
        for (int x = 0; x + SQUARE <= cairo_image_surface_get_width(one); x += SQUARE, squares++) {
            int most = 0;
            for (int shift = 0; shift < 24; shift += 8) {
                const int gap = abs(square_sum(one, x, y, shift) - square_sum(other, x, y, shift));
                if (gap > most) {
                    most = gap;
                }
            }
            differing += most > CLEARLY * SQUARE * SQUARE;
        }
    }
    return squares > 0 ? (double)differing / squares : 1;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    cairo_surface_t *one = cairo_image_surface_create_from_png(argv[1]);
    cairo_surface_t *other = cairo_image_surface_create_from_png(argv[2]);
    const int alike = cairo_image_surface_get_width(one) == cairo_image_surface_get_width(other) &&
                      cairo_image_surface_get_height(one) == cairo_image_surface_get_height(other);
    printf("%f\n", alike ? differing_share(one, other) : 1);
    cairo_surface_destroy(one);
    cairo_surface_destroy(other);
    return 0;
}
