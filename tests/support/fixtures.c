#include "fixtures.h"

#include "chart/pages/figure.h"
#include "chart/pages/report_pages.h"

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
    return read_log(source, ~(LogParts)0, &(Builder *){NULL}, error);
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

Document *document_of(Chart chart, Answer *baseline, const Look *look, Measurer measurer)
{
    g_autoptr(Sketch) before =
        baseline != NULL ? chart_sketch(chart_unjudged(chart.kind, baseline), look, 2) : NULL;
    g_autoptr(Sketch) sketch = chart_sketch(chart, look, baseline != NULL ? 2 : 1);
    if (baseline != NULL) {
        sketch_keep_changes(sketch, chart.judgement.comparison, before);
    }
    g_autoptr(Figure) figure = figure_new(sketch, before);
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    g_ptr_array_add(figures, figure);
    g_autoptr(Palette) palette = palette_new();
    palette_assign(palette, figures);
    const Layout layout = {document_new(), look, palette, measurer, chart.answer->table->len == 0};
    if (chart.answer->table->len > 0) {
        g_autoptr(Report) report = charts_report(&chart, 1);
        report_add(&layout, report, figures);
    } else {
        figure_add(&layout, figure);
    }
    return layout.document;
}

void palette_assign_sketch(Palette *palette, const Sketch *sketch)
{
    g_autoptr(Figure) figure = figure_new(sketch, NULL);
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    g_ptr_array_add(figures, figure);
    palette_assign(palette, figures);
}
