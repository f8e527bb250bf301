#include "output/page/page_plots.h"

#include "output/page/page_data.h"

enum { SPARE_COLOURS = 80 };

typedef struct {
    JsonWriter json;
    const Palette *palette;
    const Look *look;
} Writing;

static void put_colour(JsonWriter *json, const char *name, Colour colour)
{
    put_string(json, name, shown("#%06x", colour & 0xFFFFFF).text);
}

static void put_bands(Writing *writing, const Sketch *sketch, bool bare)
{
    JsonWriter *json = &writing->json;
    put_open(json, "bands", '[');
    for (guint i = 0; i < sketch->bands->len; i++) {
        const Series *band = series_at(sketch->bands, i);
        const Ink ink = palette_paint(writing->palette, writing->look, sketch, &band->name).ink;
        put_open(json, NULL, '{');
        page_put_name(json, &band->name);
        if (ink.role == INK_DATA) {
            put_colour(json, "colour", ink.colour);
        }
        put_string(json, "trend", trend_name(band->growth.trend));
        put_number(json, "rate", band->growth.rate, 3);
        put_counts(json, "values", band->values, bare ? 0 : sketch->count);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_annotations(JsonWriter *json, const Sketch *sketch)
{
    put_open(json, "markers", '[');
    for (guint i = 0; i < sketch->markers->len; i++) {
        const TimedMarker *marker = &g_array_index(sketch->markers, TimedMarker, i);
        put_open(json, NULL, '{');
        put_number(json, "time", marker->time, 9);
        put_string(json, "label", marker->label);
        put_bool(json, "noted", marker->noted);
        put_close(json, '}');
    }
    put_close(json, ']');
    put_open(json, "overlays", '[');
    for (guint i = 0; i < sketch->overlays->len; i++) {
        const Overlay *overlay = &g_array_index(sketch->overlays, Overlay, i);
        put_open(json, NULL, '{');
        put_string(json, "label", overlay->label);
        put_numbers(json, "times", overlay->times, overlay->count);
        put_counts(json, "values", overlay->values, overlay->count);
        put_close(json, '}');
    }
    put_close(json, ']');
}

static void put_notation(JsonWriter *json, const Sketch *sketch)
{
    const Notation *notation = &sketch->notation;
    put_open(json, "notation", '{');
    put_bool(json, "decimal", notation->decimal);
    put_string(json, "unit", notation->value_unit);
    put_string(json, "along", notation->along_unit);
    put_bool(json, "durations", notation->durations);
    put_bool(json, "bare", notation->bare_counts || sketch->unit == UNIT_COUNT);
    put_bool(json, "rates", sketch->intervals != NULL);
    put_close(json, '}');
}

static void put_panel(Writing *writing, const Panel *panel, bool bare)
{
    JsonWriter *json = &writing->json;
    const Sketch *sketch = panel->sketch;
    put_open(json, NULL, '{');
    put_string(json, "name", text_or(panel->name, ""));
    put_string(json, "headline", text_or(sketch->caption.headline, ""));
    put_string(json, "subject", sketch->subject);
    put_bool(json, "marks_peak", sketch->marks_peak);
    put_string(json, "quantity", sketch->quantity);
    put_string(json, "clock", CLOCK_NAMES[sketch->clock.kind]);
    put_string(json, "form", sketch->nested ? "nested" : sketch->stems ? "stems" : "stack");
    put_bool(json, "stepped", sketch->stepped);
    put_notation(json, sketch);
    put_numbers(json, "times", sketch->times, bare ? 0 : sketch->count);
    put_numbers(json, "intervals", sketch->intervals,
                sketch->intervals != NULL ? sketch->count : 0);
    put_bands(writing, sketch, bare);
    put_annotations(json, sketch);
    put_close(json, '}');
}

/* A file name that begins with "-" gets "./", so that the page's command takes it as a file. */
static void put_plot(Writing *writing, const PagePlot *plot)
{
    JsonWriter *json = &writing->json;
    g_autofree char *file = g_utf8_make_valid(plot->file, -1);
    g_autofree char *path = g_strconcat(file[0] == '-' && file[1] != '\0' ? "./" : "", file, NULL);
    put_open(json, NULL, '{');
    put_string(json, "name", text_or(plot->name, ""));
    put_string(json, "about", text_or(plot->about, ""));
    put_string(json, "file", path);
    put_bool(json, "ranks", (plot->accepts & SCOPE_RANKING) != 0);
    put_bool(json, "styles", (plot->accepts & SCOPE_STYLE) != 0);
    put_bool(json, "bare", plot->bare);
    put_open(json, "panels", '[');
    for (guint i = 0; plot->figure != NULL && i < plot->figure->panels->len; i++) {
        put_panel(writing, figure_panel(plot->figure, i), plot->bare);
    }
    put_close(json, ']');
    put_close(json, '}');
}

static void put_section(Writing *writing, const PageSection *section)
{
    JsonWriter *json = &writing->json;
    put_open(json, NULL, '{');
    put_string(json, "name", section->name);
    put_string(json, "label", text_or(section->label, section->name));
    put_string(json, "json", text_or(section->json, ""));
    put_strings(json, "options", section->options);
    put_open(json, "plots", '[');
    for (guint i = 0; i < section->plots->len; i++) {
        put_plot(writing, &g_array_index(section->plots, PagePlot, i));
    }
    put_close(json, ']');
    put_close(json, '}');
}

static void put_look(JsonWriter *json, const Look *look)
{
    put_open(json, "look", '{');
    put_string(json, "x_label", look->x_label);
    put_string(json, "y_label", look->y_label);
    put_number(json, "x_max", look->limit.x, 9);
    put_number(json, "y_max", look->limit.y, 0);
    put_bool(json, "log", look->logarithmic);
    put_bool(json, "headline", look->subtitle == NULL);
    put_close(json, '}');
}

void page_plots(PageContent *content, const Palette *palette, const Look *look)
{
    Writing writing = {
        {.out = g_string_truncate(content->plots, 0), .one_line = true}, palette, look};
    JsonWriter *json = &writing.json;
    put_open(json, NULL, '{');
    put_number(json, "refresh", content->refresh, 3);
    put_string(json, "start", content->start->str);
    put_strings(json, "words", content->words);
    put_look(json, look);
    put_open(json, "spare", '[');
    for (guint slot = 0; slot < SPARE_COLOURS; slot++) {
        put_colour(json, NULL, colour_in_slot(slot));
    }
    put_close(json, ']');
    put_open(json, "tabs", '[');
    for (guint i = 0; i < content->sections->len; i++) {
        put_section(&writing, &g_array_index(content->sections, PageSection, i));
    }
    put_close(json, ']');
    put_close(json, '}');
}
