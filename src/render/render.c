#include "render/render.h"

#include "render/paint.h"
#include "render/png.h"
#include "render/svg.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

static const double PX_PER_INCH = 96;
static const double POINTS_PER_PX = 0.75;
static const Point LETTER_PAPER = {612, 792};
static const double PRINT_GRID = 4; /* pixels per px that rules on paper are set on */

typedef struct {
    const Document *document;
    Rendering rendering;
    Point size; /* px */
    GString *out;
} Job;

static cairo_status_t append_bytes(void *out, const unsigned char *data, unsigned int size)
{
    g_string_append_len(out, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* An empty date stops cairo from writing today's. */
static cairo_surface_t *open_pdf(const Job *job)
{
    const Document *document = job->document;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        append_bytes, job->out, job->size.x * POINTS_PER_PX, job->size.y * POINTS_PER_PX);
    g_autoptr(GDateTime) moment =
        document->unix_time >= 0 ? g_date_time_new_from_unix_utc(document->unix_time) : NULL;
    g_autofree char *date =
        moment != NULL ? g_date_time_format(moment, "%Y-%m-%dT%H:%M:%SZ") : NULL;
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, text_or(date, ""));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, document->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, document->description);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "hp2chart");
    return surface;
}

static bool is_sideways(const Job *job)
{
    return job->rendering.sideways && job->rendering.format == PICTURE_PS;
}

/* A structuring comment is ASCII, and cairo refuses one of more than 255 bytes. */
static cairo_surface_t *open_postscript(const Job *job)
{
    const Point size = is_sideways(job)
                           ? LETTER_PAPER
                           : (Point){job->size.x * POINTS_PER_PX, job->size.y * POINTS_PER_PX};
    cairo_surface_t *surface =
        cairo_ps_surface_create_for_stream(append_bytes, job->out, size.x, size.y);
    cairo_ps_surface_set_eps(surface, job->rendering.format == PICTURE_EPS);
    g_autofree char *title = g_str_to_ascii(job->document->title, "C");
    g_autofree char *comment = g_strdup_printf("%%%%Title: %.200s", title);
    cairo_ps_surface_dsc_comment(surface, comment);

    return surface;
}

static cairo_surface_t *open_surface(const Job *job, const Scene *first)
{
    switch (job->rendering.format) {
    case PICTURE_SVG:
        return cairo_svg_surface_create_for_stream(append_bytes, job->out, job->size.x,
                                                   job->size.y);
    case PICTURE_PDF:
        return open_pdf(job);
    case PICTURE_PNG:
        return cairo_image_surface_create(first->transparent ? CAIRO_FORMAT_ARGB32
                                                             : CAIRO_FORMAT_RGB24,
                                          (int)lround(job->size.x * job->rendering.scale),
                                          (int)lround(job->size.y * job->rendering.scale));
    case PICTURE_EPS:
    case PICTURE_PS:
        break;
    }
    return open_postscript(job);
}

/* Makes one unit a px, and returns the pixels per px. */
static double set_units(const Job *job, cairo_t *cairo)
{
    if (job->rendering.format == PICTURE_SVG) {
        return 1;
    }
    if (job->rendering.format == PICTURE_PNG) {
        cairo_scale(cairo, job->rendering.scale, job->rendering.scale);
        return job->rendering.scale;
    }
    if (is_sideways(job)) {
        cairo_translate(cairo, (LETTER_PAPER.x + job->size.y * POINTS_PER_PX) / 2,
                        (LETTER_PAPER.y - job->size.x * POINTS_PER_PX) / 2);
        cairo_rotate(cairo, G_PI_2);
    }
    cairo_scale(cairo, POINTS_PER_PX, POINTS_PER_PX);
    return PRINT_GRID;
}

static cairo_status_t paint_pages(const Job *job, cairo_surface_t *surface, Typesetter *typesetter)
{
    const GPtrArray *scenes = job->document->scenes;
    const guint count = picture_has_pages(job->rendering.format) ? scenes->len : 1;
    cairo_t *cairo = cairo_create(surface);
    const double pixels_per_px = set_units(job, cairo);
    for (guint i = 0; i < count; i++) {
        const Scene *scene = scenes->pdata[i];
        paint_scene(cairo, scene, typesetter, pixels_per_px);
        if (job->rendering.format == PICTURE_PDF && count > 1 && scene->bookmark != NULL) {
            g_autofree char *link = g_strdup_printf("page=%u pos=[0 0]", i + 1);
            cairo_pdf_surface_add_outline(surface, CAIRO_PDF_OUTLINE_ROOT, scene->bookmark, link,
                                          0);
        }
        cairo_show_page(cairo);
    }
    const cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

/* Cairo stamps PostScript with the time of writing, and offers no way to stop it. */
static void remove_creation_date(GString *postscript)
{
    const char *line = strstr(postscript->str, "\n%%CreationDate:");
    if (line != NULL) {
        g_string_erase(postscript, line - postscript->str, (gssize)strcspn(line + 1, "\n") + 1);
    }
}

GString *render_document(const Document *document, Rendering rendering, Typesetter *typesetter,
                         GError **error)
{
    const Scene *first = document->scenes->pdata[0];
    g_autoptr(GString) out = g_string_new(NULL);
    const Job job = {
        document, rendering, {first->width * first->zoom, first->height * first->zoom}, out};
    cairo_surface_t *surface = open_surface(&job, first);
    cairo_status_t status = paint_pages(&job, surface, typesetter);
    if (status == CAIRO_STATUS_SUCCESS && rendering.format == PICTURE_PNG &&
        !encode_png(out, surface, PX_PER_INCH * rendering.scale, document)) {
        status = CAIRO_STATUS_NO_MEMORY;
    }
    cairo_surface_finish(surface);
    status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS) {
        error_set(error, ERROR_OUTPUT, "cannot draw it: %s; try a smaller --size or another format",
                  cairo_status_to_string(status));
        return NULL;
    }
    if (rendering.format == PICTURE_EPS || rendering.format == PICTURE_PS) {
        remove_creation_date(out);
    }
    return rendering.format == PICTURE_SVG ? svg_polish(out->str, document) : g_steal_pointer(&out);
}
