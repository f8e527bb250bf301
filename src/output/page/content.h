/* What an HTML page has besides the scenes of its document. */
#pragma once

#include "chart/model/panels.h"
#include "kinds/kind.h"

enum { MOST_PANELS = 2 };

/* A figure that the page's script draws, and lets the reader explore. */
typedef struct {
    const ChartKind *kind;
    const Figure *figure;     /* NULL if the script draws from the section's JSON, or from a run */
    const char *name, *about; /* set only where a section has several plots */
    const char *file;         /* the input, for the command; NULL if it cannot be read again */
    /* For each panel, what page_run made of its log. The script works out that panel anew for each
     * view. It shows a panel without one as it is. */
    GBytes *runs[MOST_PANELS];
    const GPtrArray *baselines; /* of char *: the values of --baseline, if it is a comparison */
    Grouping grouping;          /* that it opens with */
    bool overlay[GAUGE_COUNT];
} PagePlot;

/* One tab. It takes the document's next `scenes` pictures, which are shown where scripts are off.
 */
typedef struct {
    const char *name;  /* one word */
    const char *label; /* on the tab; NULL for its name */
    size_t scenes;
    GArray *plots;
    GPtrArray *tables;
    bool first_table_redrawn; /* the script has one of its own for each view */
    Paragraphs *findings;
    const char *scope; /* what the findings and tables are of, where the chart may show less */
    const char *json;  /* the chart's JSON, if the script plots from that; else NULL */
    bool words_first;  /* its findings and tables are the point, and come before any chart */
} PageSection;

/* An option that the page's commands repeat wherever it means something. */
typedef struct {
    char *name;
    char *value; /* NULL if it has none, or has it attached to `name` */
    Scopes scope;
} PageOption;

typedef struct {
    GArray *sections;
    Paragraphs *leads;   /* the verdicts and warnings under the title */
    const char *scope;   /* what the leads are of */
    Paragraphs *missing; /* why each kind of chart that has no tab has none */
    const char *title, *subtitle, *footer;
    const char *ending; /* how the run ended, for a reader who saw the page live */
    ThemeKind theme;
    const ChartKind *kind; /* that the author asked for */
    const Query *query;
    const char *first_tab;
    const GArray *options;         /* of PageOption */
    const GPtrArray *colour_rules; /* of BandRule; may be NULL */
    GPtrArray *runs;               /* of GBytes: every run that a plot has */
    GString *plots;                /* as page_plots gives it, once colours are settled */
    double refresh;                /* seconds; 0 for never */
    GStringChunk *text;
} PageContent;

PageContent *page_content_new(void);
void page_content_free(PageContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageContent, page_content_free)

/* Adds an empty tab. The result is valid until the next is added. */
PageSection *page_content_add(PageContent *content, const char *name);

/* Adds a plot to the last tab. The page keeps a reference to its runs, and a copy of its file. */
void page_content_plot(PageContent *content, PagePlot plot);

/* The name of the tab that has this chart of a diagnosis. */
Shown exhibit_tab(ExhibitLink link);

/* Adds a line to content->leads. Takes over `text`, and adds nothing if it is NULL or empty. */
void page_content_lead(PageContent *content, char *text, bool alarming);
