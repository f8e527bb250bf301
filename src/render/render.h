/* A document as the bytes of a picture file. The same document gives the same bytes. */
#pragma once

#include "chart/page.h"
#include "render/fonts.h"

typedef enum { PICTURE_SVG, PICTURE_PDF, PICTURE_PNG, PICTURE_EPS, PICTURE_PS } PictureFormat;

typedef struct {
    PictureFormat format;
    double scale;  /* PNG: pixels per px */
    bool sideways; /* PS: turned clockwise on a sheet of paper, as hp2ps prints */
} Rendering;

static inline bool picture_has_pages(PictureFormat format)
{
    return format == PICTURE_PDF || format == PICTURE_PS;
}

/* A format without pages shows the first. All pages are of one size. */
GString *render_document(const Document *document, Rendering rendering, Typesetter *typesetter,
                         GError **error);
