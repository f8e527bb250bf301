#include "chart/chart.h"

#include "analysis/caption.h"
#include "analysis/sketch.h"
#include "chart/fit.h"
#include "chart/layouts.h"
#include "chart/plot.h"

#include <math.h>

/* For each px of the page's width. At the default size this keeps an SVG under 500 kB. */
static const double POINTS_PER_PX = 24;

View *chart_sketch(const Look *look, const View *view, bool compared)
{
    double points_per_column = 2 * (double)(view->bands->len + view->overlays->len);
    points_per_column *= view->intervals != NULL ? 2 : 1;
    points_per_column *= compared ? 2 : 1;
    points_per_column *= look->style == STYLE_STREAM ? 2 : 1;
    points_per_column *= look->theme == THEME_PRINT || look->pattern ? 4 : 1;
    const double columns = look->width * fmin(0.7, POINTS_PER_PX / points_per_column);
    return view_sketch(view, (size_t)fmax(columns, 8), look->limit.x);
}

Extent chart_extent(const Look *look, const View *sketch)
{
    const Span span = plot_span(look, sketch);
    return (Extent){span.to, span.highest};
}

static void name_document(const Studio *studio, const View *view, const char *title)
{
    Document *document = studio->document;
    if (document->title == NULL) {
        g_autofree char *description = caption_description(view);
        document->title = fit_printable(text_or(studio->look->title, title));
        document->description = fit_printable(description);
        document->unix_time = view->origin.unix_time > 0 ? view->origin.unix_time : -1;
    }
}

void chart_add(const Studio *studio, const View *sketch)
{
    g_autofree char *title = caption_title(sketch);
    name_document(studio, sketch, title);
    if (sketch->kind == CHART_STACKS) {
        layout_icicle(studio, sketch);
    } else if (sketch->baseline != NULL) {
        layout_comparison(studio, sketch);
    } else {
        layout_series(studio, sketch);
    }
}

void chart_add_report(const Studio *studio, const View *const *sketches, size_t count)
{
    g_autofree char *title = caption_report_title(sketches[0]);
    name_document(studio, sketches[0], title);
    layout_facts(studio, sketches, count);

    Look untitled = *studio->look; /* the user's title is the report's, not each chart's */
    untitled.title = NULL;
    Studio inner = *studio;
    inner.look = &untitled;
    for (size_t i = 0; i < count; i++) {
        untitled.least = i == 0 ? studio->look->least : (Extent){studio->look->least.x, 0};
        chart_add(&inner, sketches[i]);
    }
    layout_band_table(&inner, sketches[0]);
}
