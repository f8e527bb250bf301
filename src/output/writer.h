/* What the writer of a format is given, and what it does. */
#pragma once

#include "analysis/gates/overview.h"
#include "kinds/kind.h"
#include "output/fonts.h"
#include "output/page/content.h"

typedef struct {
    Typesetter *typesetter;
    double scale;            /* pixels per px, for a format of pixels */
    bool sideways;           /* turned clockwise on a sheet of paper, as hp2ps prints PostScript */
    bool text_alone;         /* SVG has real text in place of outlines */
    const PageContent *page; /* for a format whose `explores` is set (HTML) */
} Rendering;

/* Each appends to `out`, and gives the same bytes for the same input. `title` is NULL for the
 * chart's own, and empty for none. The pages of a document are all of one size, and there is just
 * one unless the format holds many. */
typedef void WriteChart(GString *out, Chart chart, const char *title);
typedef void WriteOverview(GString *out, const GPtrArray *rows, const char *title);
typedef bool WriteDocument(GString *out, const Document *document, const Rendering *rendering,
                           GError **error);
