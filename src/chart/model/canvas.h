/* What every layout draws on, and the heading and footer that frame it. */
#pragma once

#include "chart/model/palette.h"

/* The pages of one file. */
typedef struct {
    GPtrArray *scenes;
    char *title, *description; /* printable */
    int64_t unix_time;         /* negative for no date */
} Document;

/* What all the pages of a document share. */
typedef struct {
    Document *document;
    const Look *look;
    const Palette *palette;
    Measurer measurer;
    bool alone; /* the document has just one figure */
} Layout;

typedef struct {
    const Layout *layout;
    Scene *scene;
    const Theme *theme;
    Box body;     /* the area not yet drawn on */
    bool compact; /* a small page: tighter margins and smaller type */
    double text_size, small_size;
} Page;

Document *document_new(void);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* Sets the document's title, description and date. Only the first call has an effect. */
void document_name(Document *document, const char *title, const Caption *caption);

/* Adds a page to the document and returns it. The page is at least 230 by 160 scene units. */
Page page_new(const Layout *layout, const char *bookmark);

/* How many bands a page of this look can name in full. */
size_t page_band_room(const Look *look);

/* Each draws text at the top of the page's body, and takes that room from it. Any text may be
 * empty. `spacing` is the height of a line, in multiples of the text size. */
void page_lines(Page *page, const char *text, TextStyle style, double spacing, size_t max_lines);
void page_heading(Page *page, const char *title, const char *headline);
void page_notes(Page *page, const char *notes);

/* A new page with a heading, notes and footer. `extra_note` may be NULL. */
Page page_with_caption(const Layout *layout, const Caption *caption, const char *extra_note);

static inline Paint page_paint(const Page *page, const Sketch *sketch, const Band *band)
{
    return palette_paint(page->layout->palette, page->layout->look, sketch, band);
}
