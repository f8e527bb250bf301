#include "fixtures.h"

#include <string.h>

typedef struct {
    Bytes left;
    size_t read_bytes;
} Memory;

static ssize_t read_memory(void *context, uint8_t *buffer, size_t size)
{
    Memory *memory = context;
    const size_t count = MIN(MIN(size, memory->read_bytes), memory->left.size);
    if (count > 0) {
        memcpy(buffer, memory->left.data, count);
        memory->left = (Bytes){memory->left.data + count, memory->left.size - count};
    }
    return (ssize_t)count;
}

Profile *profile_in_pieces(Bytes log, size_t read_bytes, size_t chunk_bytes, GError **error)
{
    Memory memory = {log, read_bytes};
    g_autoptr(Source) source = source_new(read_memory, &memory, chunk_bytes);
    return read_profile(source, (Wants){true, true, true, true, true}, error);
}

Profile *profile_of(Bytes log, GError **error)
{
    return profile_in_pieces(log, SIZE_MAX, SOURCE_CHUNK_BYTES, error);
}

Query query_for_everything(void)
{
    Query query = query_default();
    query.clock = CLOCK_WALL;
    query.max_bands = 0;
    query.trace_percent = 0;
    return query;
}

static double even_width(void *context, const char *text, Face face)
{
    (void)context, (void)face;
    return 0.5 * (double)g_utf8_strlen(text, -1);
}

Measurer even_measurer(void)
{
    return (Measurer){even_width, NULL};
}

Document *document_of(const View *view, const Look *look, Measurer measurer)
{
    g_autoptr(View) sketch = chart_sketch(look, view, view->baseline != NULL);
    const View *const sketches[] = {sketch};
    g_autoptr(Palette) palette = palette_new();
    palette_assign(palette, sketches, 1);
    const Studio studio = {document_new(), look, palette, measurer};
    if (view->table->len > 0) {
        chart_add_report(&studio, sketches, 1);
    } else {
        chart_add(&studio, sketch);
    }
    return studio.document;
}
