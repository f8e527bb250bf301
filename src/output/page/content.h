/* What an HTML page has besides the scenes of its document. */
#pragma once

#include "chart/model/panels.h"
#include "kinds/kind.h"

/* A figure that the page's script draws, and lets the reader explore. */
typedef struct {
    const Figure *figure;
    const char *name, *about; /* set only where a section has several plots */
    const char *file;         /* the input file, for the command that the page shows */
    Scopes accepts;
    bool bare; /* its values are left out, since the page has the whole profile */
} PagePlot;

/* One tab. It takes the document's next `scenes` pictures, which are shown where scripts are off.
 */
typedef struct {
    const char *name;   /* one word */
    const char *label;  /* on the tab; NULL for its name */
    GPtrArray *options; /* the command-line words that ask for its chart */
    size_t scenes;
    GArray *plots;
    GPtrArray *tables;
    Paragraphs *findings;
    const char *json; /* the chart's JSON, if the script plots from that; else NULL */
    bool words_first; /* its findings and tables are the point, and come before any chart */
} PageSection;

typedef struct {
    GArray *sections;
    Paragraphs *leads; /* the verdicts and warnings under the title */
    const char *title, *subtitle, *footer;
    ThemeKind theme;
    GString *start;         /* the first view, as in a URL's query */
    const GPtrArray *words; /* of char *: the options that every command repeats */
    GString *data;          /* as page_data gives it; NULL if there is no heap to explore */
    GString *plots;         /* as page_plots gives it, once colours are settled */
    double refresh;         /* seconds; 0 for never */
    GStringChunk *text;
} PageContent;

PageContent *page_content_new(void);
void page_content_free(PageContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageContent, page_content_free)

/* Adds an empty tab. The result is valid until the next is added. */
PageSection *page_content_add(PageContent *content, const char *name);

void page_section_option(PageSection *section, const char *name, const char *value);

/* Adds a line to content->leads. Takes over `text`, and adds nothing if it is NULL or empty. */
void page_content_lead(PageContent *content, char *text, bool alarming);
