#include "output/cairo.h"

#include "output/flatten.h"
#include "output/paint.h"
#include "output/png.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const double PX_PER_INCH = 96;
static const double POINTS_PER_PX = 0.75;
static const Point LETTER_PAPER = {612, 792};
static const double PRINT_GRID = 4; /* on paper, rules snap to this many steps per px */

static cairo_status_t append_bytes(void *out, const unsigned char *data, unsigned int size)
{
    g_string_append_len(out, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

/* Returns the size that all the pages have, in units of which there are `per_px` in a px. */
static Point page_size(const Document *document, double per_px)
{
    const Scene *first = document->scenes->pdata[0];
    return (Point){first->width * first->zoom * per_px, first->height * first->zoom * per_px};
}

/* Destroys the context and finishes its surface. Fails if cairo had an error, or if `status`, the
 * result of any step outside cairo, is one. */
static bool finish(cairo_t *cairo, cairo_status_t status, GError **error)
{
    cairo_surface_t *surface = cairo_get_target(cairo);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_status(cairo);
    }
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_status(surface);
    }
    cairo_destroy(cairo);
    return status == CAIRO_STATUS_SUCCESS ||
           error_set(error, ERROR_OUTPUT,
                     "cannot draw it: %s; try a smaller --size or another format",
                     cairo_status_to_string(status));
}

/* Takes over the surface. */
static cairo_t *begin(cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

/* An empty date stops cairo from writing today's. */
static void describe_pdf(cairo_surface_t *surface, const Document *document)
{
    g_autoptr(GDateTime) moment =
        document->unix_time >= 0 ? g_date_time_new_from_unix_utc(document->unix_time) : NULL;
    g_autofree char *date =
        moment != NULL ? g_date_time_format(moment, "%Y-%m-%dT%H:%M:%SZ") : NULL;
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, text_or(date, ""));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, document->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT, document->description);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "hp2chart");
}

bool write_pdf(GString *out, const Document *document, const Rendering *rendering, GError **error)
{
    const Point size = page_size(document, POINTS_PER_PX);
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(append_bytes, out, size.x, size.y);
    cairo_pdf_surface_restrict_to_version(
        surface, CAIRO_PDF_VERSION_1_5); /* the latest that pdfLaTeX includes */
    describe_pdf(surface, document);
    cairo_t *cairo = begin(surface);
    cairo_scale(cairo, POINTS_PER_PX, POINTS_PER_PX);
    for (guint i = 0; i < document->scenes->len; i++) {
        const Scene *scene = document->scenes->pdata[i];
        paint_scene(cairo, scene, rendering->typesetter, PRINT_GRID);
        if (document->scenes->len > 1 && scene->bookmark != NULL) {
            g_autofree char *link = g_strdup_printf("page=%u pos=[0 0]", i + 1);
            cairo_pdf_surface_add_outline(cairo_get_target(cairo), CAIRO_PDF_OUTLINE_ROOT,
                                          scene->bookmark, link, 0);
        }
        cairo_show_page(cairo);
    }
    return finish(cairo, CAIRO_STATUS_SUCCESS, error);
}

/* Asks for huge pages, since faulting an image in by small pages takes as long as painting it. */
static void prefer_large_pages(cairo_surface_t *surface G_GNUC_UNUSED)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *pixels = cairo_image_surface_get_data(surface);
    const size_t size = (size_t)cairo_image_surface_get_stride(surface) *
                        (size_t)cairo_image_surface_get_height(surface);
    const size_t lead = page - (uintptr_t)pixels % page;
    if (size > lead) {
        madvise(pixels + lead, size - lead, MADV_HUGEPAGE);
    }
#endif
}

bool write_png(GString *out, const Document *document, const Rendering *rendering, GError **error)
{
    const Scene *scene = document->scenes->pdata[0];
    const Point size = page_size(document, rendering->scale);
    cairo_t *cairo = begin(
        cairo_image_surface_create(scene->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                   (int)lround(size.x), (int)lround(size.y)));
    prefer_large_pages(cairo_get_target(cairo));
    cairo_scale(cairo, rendering->scale, rendering->scale);
    paint_scene(cairo, scene, rendering->typesetter, rendering->scale);
    const bool short_of_memory =
        cairo_status(cairo) == CAIRO_STATUS_SUCCESS &&
        !encode_png(out, cairo_get_target(cairo), PX_PER_INCH * rendering->scale, document);
    return finish(cairo, short_of_memory ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS, error);
}

/* The title goes in a DSC comment, which must be ASCII, and which cairo limits to 255 bytes. */
static cairo_t *begin_postscript(GString *out, const Document *document, Point paper,
                                 bool encapsulated)
{
    cairo_surface_t *surface =
        cairo_ps_surface_create_for_stream(append_bytes, out, paper.x, paper.y);
    cairo_ps_surface_set_eps(surface, encapsulated);
    g_autofree char *title = g_str_to_ascii(document->title, "C");
    g_autofree char *comment = g_strdup_printf("%%%%Title: %.200s", title);
    cairo_ps_surface_dsc_comment(surface, comment);
    return begin(surface);
}

/* Cairo stamps PostScript with the time of writing, and offers no way to stop it. */
static void remove_creation_date(GString *postscript)
{
    const char *line = strstr(postscript->str, "\n%%CreationDate:");
    if (line != NULL) {
        g_string_erase(postscript, line - postscript->str, (gssize)strcspn(line + 1, "\n") + 1);
    }
}

static bool paint_postscript(cairo_t *cairo, GString *out, const Document *document,
                             const Rendering *rendering, GError **error)
{
    cairo_scale(cairo, POINTS_PER_PX, POINTS_PER_PX);
    for (guint i = 0; i < document->scenes->len; i++) {
        Scene opaque = *(const Scene *)document->scenes->pdata[i];
        g_autoptr(GArray) items = flatten_items(&opaque);
        opaque.items = items;
        paint_scene(cairo, &opaque, rendering->typesetter, PRINT_GRID);
        cairo_show_page(cairo);
    }
    const bool painted = finish(cairo, CAIRO_STATUS_SUCCESS, error);
    remove_creation_date(out);
    return painted;
}

bool write_eps(GString *out, const Document *document, const Rendering *rendering, GError **error)
{
    cairo_t *cairo = begin_postscript(out, document, page_size(document, POINTS_PER_PX), true);
    return paint_postscript(cairo, out, document, rendering, error);
}

bool write_postscript(GString *out, const Document *document, const Rendering *rendering,
                      GError **error)
{
    const Point size = page_size(document, POINTS_PER_PX);
    cairo_t *cairo =
        begin_postscript(out, document, rendering->sideways ? LETTER_PAPER : size, false);
    if (rendering->sideways) {
        cairo_translate(cairo, (LETTER_PAPER.x + size.y) / 2, (LETTER_PAPER.y - size.x) / 2);
        cairo_rotate(cairo, G_PI_2);
    }
    return paint_postscript(cairo, out, document, rendering, error);
}
