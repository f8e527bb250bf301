#include "output/page/page_plots.h"

#include "output/page/page_bands.h"

#include <math.h>

enum { SPARE_COLOURS = 80 };

typedef struct {
    JsonWriter json;
    const Palette *palette;
    const Look *look;
    const PageContent *content;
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
        page_put_name(json, &band->name, writing->content->colour_rules);
        if (ink.role == INK_DATA) {
            put_colour(json, "colour", ink.colour);
        }
        put_string(json, "trend", trend_name(band->growth.trend));
        put_number(json, "rate", band->growth.rate, 3);
        put_count(json, "peak", band->peak);
        put_number(json, "mean", band->mean, 0);
        put_signed(json, "change", band->change);
        put_string(json, "figure", sketch->cell_count > 0 ? sketch->cells[i].at[0].text : "");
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

static void put_fixed_colours(JsonWriter *json, const FixedColour *colours)
{
    put_open(json, "fixed_colours", '[');
    for (const FixedColour *fixed = colours; fixed != NULL && fixed->key != NULL; fixed++) {
        put_open(json, NULL, '{');
        put_string(json, "key", fixed->key);
        put_colour(json, "colour", fixed->colour);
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

/* A panel that has a run is bare: it gives only names, colours and notation. */
static void put_panel(Writing *writing, const Panel *panel, const GBytes *run)
{
    JsonWriter *json = &writing->json;
    const Sketch *sketch = panel->sketch;
    guint number = 0;
    const bool bare = g_ptr_array_find(writing->content->runs, run, &number);
    put_open(json, NULL, '{');
    put_number(json, "run", bare ? (double)number : (double)NAN, 0);
    put_string(json, "name", text_or(panel->name, ""));
    put_string(json, "headline", text_or(sketch->caption.headline, ""));
    put_string(json, "subject", sketch->subject);
    put_string(json, "quantity", sketch->quantity);
    put_string(json, "clock", CLOCK_NAMES[sketch->clock.kind]);
    put_string(json, "form", sketch->nested ? "nested" : sketch->stems ? "stems" : "stack");
    put_bool(json, "stepped", sketch->stepped);
    put_notation(json, sketch);
    put_numbers(json, "times", sketch->times, bare ? 0 : sketch->count);
    put_numbers(json, "intervals", sketch->intervals,
                sketch->intervals != NULL && !bare ? sketch->count : 0);
    put_bands(writing, sketch, bare);
    put_string(json, "heading", sketch->cell_count > 0 ? sketch->headings[0] : "");
    put_fixed_colours(json, sketch->fixed_colours);
    if (!bare) {
        put_annotations(json, sketch);
    }
    put_close(json, '}');
}

static void put_plot(Writing *writing, const PagePlot *plot)
{
    JsonWriter *json = &writing->json;
    put_open(json, NULL, '{');
    put_string(json, "kind", plot->kind->name);
    put_count(json, "accepts", plot->kind->accepts);
    put_bool(json, "ranks", (plot->kind->accepts & SCOPE_RANKING) != 0);
    put_bool(json, "styles", (plot->kind->accepts & SCOPE_STYLE) != 0);
    put_bool(json, "needs_seconds", plot->kind->needs_seconds);
    put_string(json, "name", text_or(plot->name, ""));
    put_string(json, "about", text_or(plot->about, ""));
    put_string(json, "file", plot->file);
    put_string(json, "group", GROUPING_NAMES[plot->grouping]);
    put_open(json, "baselines", '[');
    for (guint i = 0; plot->baselines != NULL && i < plot->baselines->len; i++) {
        g_autofree char *path = g_utf8_make_valid(plot->baselines->pdata[i], -1);
        put_string(json, NULL, path);
    }
    put_close(json, ']');
    put_open(json, "overlays", '[');
    for (Gauge gauge = GAUGE_COUNT; gauge-- > 0;) {
        if (plot->overlay[gauge]) {
            put_string(json, NULL, GAUGE_NAMES[gauge].key);
        }
    }
    put_close(json, ']');
    put_open(json, "panels", '[');
    for (guint i = 0; plot->figure != NULL && i < plot->figure->panels->len; i++) {
        put_panel(writing, figure_panel(plot->figure, i), plot->runs[i]);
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
    put_string(json, "subtitle", look->subtitle);
    put_close(json, '}');
}

static void put_keys(JsonWriter *json, const char *name, const GPtrArray *keys)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    put_strings(json, name, keys != NULL ? keys : none);
}

/* What the author asked for, which is the page's first view. */
static void put_asked(JsonWriter *json, const PageContent *content, const Look *look)
{
    const Query *query = content->query;
    put_open(json, "asked", '{');
    put_string(json, "tab", content->first_tab);
    put_string(json, "kind", content->kind->name);
    put_string(json, "style", STYLE_NAMES[look->style]);
    put_string(json, "sort", text_or(SORT_NAMES[query->sort], ""));
    put_bool(json, "reverse", query->reverse);
    put_bool(json, "decimal", query->decimal);
    put_count(json, "bands", query->max_bands);
    put_count(json, "skip", query->skip);
    put_number(json, "trace", query->trace_percent, 9);
    put_keys(json, "hide", query->hidden);
    put_keys(json, "only", query->isolated);
    put_string(json, "from", query->from);
    put_string(json, "to", query->to);
    put_number(json, "last", query->last, 9);
    put_close(json, '}');
}

static void put_options(JsonWriter *json, const GArray *options)
{
    put_open(json, "options", '[');
    for (guint i = 0; i < options->len; i++) {
        const PageOption *option = &g_array_index(options, PageOption, i);
        put_open(json, NULL, '{');
        put_string(json, "name", option->name);
        put_string(json, "value", option->value);
        put_count(json, "scope", option->scope);
        put_close(json, '}');
    }
    put_close(json, ']');
}

void page_plots(PageContent *content, const Palette *palette, const Look *look)
{
    Writing writing = {
        {.out = g_string_truncate(content->plots, 0), .one_line = true}, palette, look, content};
    JsonWriter *json = &writing.json;
    put_open(json, NULL, '{');
    put_number(json, "refresh", content->refresh, 3);
    put_string(json, "ending", text_or(content->ending, ""));
    put_asked(json, content, look);
    put_options(json, content->options);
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
