/* What an HTML page has besides the scenes of its document. */
#pragma once

#include "kinds/kind.h"

/* One tab. The scenes of the document go to the sections in order. */
typedef struct {
    const char *name;   /* static, and one word */
    GPtrArray *options; /* of char *: those that ask for its chart */
    size_t scenes;
    GPtrArray *tables;
    bool tables_first;
} PageSection;

typedef struct {
    GArray *sections;
    Paragraphs *remarks; /* under the title */
    const char *title, *footer;
    GString *data;  /* as page_data gives it; NULL if there is no heap to explore */
    double refresh; /* seconds; 0 for never */
    GStringChunk *text;
} PageContent;

PageContent *page_content_new(void);
void page_content_free(PageContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageContent, page_content_free)

/* It has one scene, and no option or table yet. The result is valid until the next is added. */
PageSection *page_content_add(PageContent *content, const char *name);

/* Takes over `text`, and adds nothing if it is NULL or empty. */
void page_content_remark(PageContent *content, char *text, bool alarming);
