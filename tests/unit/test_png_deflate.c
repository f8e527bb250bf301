/* What the compressor of PNG writes, zlib must read back. */
#include "checks.h"
#include "output/png_deflate.h"

#include <zlib.h>

/* Runs, copies from any distance, and noise that is skewed enough to need long codes. */
static GByteArray *random_rows(GRand *random, guint size)
{
    GByteArray *bytes = g_byte_array_sized_new(size);
    const gint32 noise = g_rand_int_range(random, 1, 100);
    while (bytes->len < size) {
        const guint distance = 1 + (g_rand_int(random) >> g_rand_int_range(random, 16, 32));
        const bool copies = g_rand_int_range(random, 0, 100) > noise && distance <= bytes->len;
        for (gint32 left = copies ? g_rand_int_range(random, 1, 700) : 1; left > 0; left--) {
            const uint8_t byte = copies ? bytes->data[bytes->len - distance]
                                        : (uint8_t)g_bit_storage(g_rand_int(random));
            g_byte_array_append(bytes, &byte, 1);
        }
    }
    return g_byte_array_set_size(bytes, size);
}

TEST(any_rows_come_back_from_zlib)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2026);
    for (guint round = 0; round < 60; round++) {
        g_autoptr(GByteArray) rows = random_rows(random, 1 + round * round * round * 2);
        const size_t row_bytes = round % 3 == 0 ? 32767 + round % 4 : 1 + g_rand_int(random) % 300;
        g_autoptr(GByteArray) packed =
            png_deflate((ImageRows){rows->data, rows->len, row_bytes, 3 + round % 2});
        uLongf size = rows->len;
        g_autofree uint8_t *back = g_malloc(size);
        assert_int_equal(uncompress(back, &size, packed->data, packed->len), Z_OK);
        assert_int_equal(size, rows->len);
        assert_memory_equal(back, rows->data, size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_rows_come_back_from_zlib)};
    return cmocka_run_group_tests_name("png_deflate", tests, NULL, NULL);
}
