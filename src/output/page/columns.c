#include "output/page/columns.h"

#include <string.h>

ColumnWriter columns_begin(void)
{
    ColumnWriter writer = {{.out = g_string_new(NULL), .one_line = true}, g_string_new(NULL)};
    put_open(&writer.json, NULL, '{');
    return writer;
}

GBytes *columns_finish(ColumnWriter *writer)
{
    g_autoptr(GString) packed = writer->packed;
    put_close(&writer->json, '}');
    g_string_append_c(writer->json.out, '\0');
    return g_string_free_to_bytes(
        g_string_append_len(writer->json.out, packed->str, (gssize)packed->len));
}

/* Each value is its difference from the one before, with the sign in the lowest bit, seven bits to
 * a byte. */
void put_column(ColumnWriter *writer, const char *name, const uint64_t *values, size_t count)
{
    put_open(&writer->json, name, '{');
    put_count(&writer->json, "packed", count);
    put_close(&writer->json, '}');
    for (size_t i = 0; i < count; i++) {
        const uint64_t before = i > 0 ? values[i - 1] : 0;
        uint64_t code =
            values[i] >= before ? (values[i] - before) << 1 : (before - values[i]) << 1 | 1;
        for (; code > 127; code >>= 7) {
            g_string_append_c(writer->packed, (char)(code | 128));
        }
        g_string_append_c(writer->packed, (char)code);
    }
}

void put_member_column(ColumnWriter *writer, const char *name, const GArray *array, size_t offset)
{
    const size_t stride = g_array_get_element_size((GArray *)array);
    g_autofree uint64_t *values = g_new(uint64_t, array->len);
    for (guint i = 0; i < array->len; i++) {
        memcpy(&values[i], array->data + i * stride + offset, sizeof *values);
    }
    put_column(writer, name, values, array->len);
}
