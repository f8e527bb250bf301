#include "base/paragraphs.h"

static void clear_paragraph(void *paragraph)
{
    g_free(((Paragraph *)paragraph)->text);
}

Paragraphs *paragraphs_new(void)
{
    Paragraphs *paragraphs = g_array_new(FALSE, FALSE, sizeof(Paragraph));
    g_array_set_clear_func(paragraphs, clear_paragraph);
    return paragraphs;
}

void paragraphs_put(Paragraphs *paragraphs, Paragraph paragraph)
{
    if (paragraph.text != NULL && paragraph.text[0] != '\0') {
        g_array_append_val(paragraphs, paragraph);
    } else {
        g_free(paragraph.text);
    }
}

void paragraphs_add(Paragraphs *paragraphs, const char *lead, char *text, bool alarming)
{
    paragraphs_put(paragraphs, (Paragraph){lead, text, .alarming = alarming});
}
