/* A few lines of text under short headings, in no particular medium. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *lead; /* static; may be NULL */
    char *text;
    bool alarming;
} Paragraph;

typedef GArray Paragraphs; /* of Paragraph */

Paragraphs *paragraphs_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paragraphs, g_array_unref)

/* Takes over `text`, and adds nothing if it is NULL or empty. */
void paragraphs_add(Paragraphs *paragraphs, const char *lead, char *text, bool alarming);

static inline const Paragraph *paragraph_at(const Paragraphs *paragraphs, size_t index)
{
    return &g_array_index(paragraphs, Paragraph, index);
}
