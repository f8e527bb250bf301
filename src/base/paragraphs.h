/* A few lines of text under short headings, in no particular medium. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Which chart of a diagnosis shows what a paragraph says. */
typedef struct {
    unsigned number;  /* of its step or its snapshot, from 1; 0 if there is no such chart */
    bool of_snapshot; /* it is that snapshot's tree of holders */
    const char *row;  /* borrowed: the key of a row in that tree, or NULL */
} ExhibitLink;

typedef struct {
    const char *lead; /* static; may be NULL */
    char *text;
    bool alarming;
    bool is_claim; /* it says whether the program leaks or passes, which --no-verdicts leaves out */
    ExhibitLink exhibit;
} Paragraph;

typedef GArray Paragraphs; /* of Paragraph */

Paragraphs *paragraphs_new(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paragraphs, g_array_unref)

/* Both functions take ownership of the text, and add nothing if it is NULL or empty. */
void paragraphs_put(Paragraphs *paragraphs, Paragraph paragraph);
void paragraphs_add(Paragraphs *paragraphs, const char *lead, char *text, bool alarming);

static inline const Paragraph *paragraph_at(const Paragraphs *paragraphs, size_t index)
{
    return &g_array_index(paragraphs, Paragraph, index);
}
