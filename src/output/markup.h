/* The few blocks that a summary is made of, as plain text or as Markdown. Whatever text goes in
 * comes out as that text, and never as markup or a terminal's control sequence. */
#pragma once

#include "base/paragraphs.h"
#include "base/table.h"
#include "base/text.h"

typedef struct {
    GString *out;
    bool markdown;
} Markup;

void markup_heading(const Markup *markup, const char *text);

/* Empty text makes no block. `lead`, which may be NULL, is emphasised. */
void markup_paragraph(const Markup *markup, const char *lead, const char *text);

/* Writes a list in Markdown, and in plain text a column of leads beside wrapped lines. */
void markup_list(const Markup *markup, const Paragraphs *paragraphs);
/* Columns that are empty below the heading are left out. */
void markup_table(const Markup *markup, const Table *table);
