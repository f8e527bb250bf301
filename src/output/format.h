/* The formats that can be written. Each is a row in format.c. */
#pragma once

#include "analysis/overview.h"
#include "kinds/kind.h"
#include "output/fonts.h"
#include "output/page/content.h"

typedef struct {
    Typesetter *typesetter;
    double scale;            /* pixels per px, for a format of pixels */
    bool sideways;           /* turned clockwise on a sheet of paper, as hp2ps prints PostScript */
    bool text_alone;         /* SVG has real text in place of outlines */
    const PageContent *page; /* for a format that explores */
} Rendering;

/* Each appends to `out`, and gives the same bytes for the same input. `title` is NULL for the
 * chart's own, and empty for none. The pages of a document are all of one size, and there is just
 * one unless the format holds many. */
typedef void WriteChart(GString *out, Chart chart, const char *title);
typedef void WriteOverview(GString *out, const GPtrArray *rows, const char *title);
typedef bool WriteDocument(GString *out, const Document *document, const Rendering *rendering,
                           GError **error);

typedef struct {
    const char *extension;
    bool many;   /* one file can hold several charts, as pages or as sections */
    bool binary; /* not for a terminal */
    bool pixels;
    bool explores; /* it holds all of one input, whichever chart is asked for */
    /* One of these: for numbers and words, or for a picture. */
    WriteChart *write_chart;
    WriteDocument *write_document;
    WriteOverview *write_overview; /* may be NULL; a picture needs none */
} OutputFormat;

/* Those that take charts come first. Ends with a row that has no extension. */
extern const OutputFormat OUTPUT_FORMATS[];

/* Ignores case. NULL if there is none. */
const OutputFormat *format_named(const char *extension);
/* The extensions of all formats, or of those that hold many charts, as "pdf, ps". */
char *format_list(bool only_many);

static inline bool format_is_picture(const OutputFormat *format)
{
    return format->write_document != NULL;
}

static inline bool format_has_pages(const OutputFormat *format)
{
    return format_is_picture(format) && format->many;
}

static inline bool format_takes_charts(const OutputFormat *format)
{
    return format_is_picture(format) || format->write_chart != NULL;
}
