#include "base/paragraphs.h"

#include "base/text.h"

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

void paragraphs_add(Paragraphs *paragraphs, const char *lead, char *text, bool alarming)
{
    if (text_present(text)) {
        g_array_append_vals(paragraphs, &(Paragraph){lead, text, alarming}, 1);
    } else {
        g_free(text);
    }
}
