#include "output/page/content.h"

static void clear_section(void *pointer)
{
    PageSection *section = pointer;
    g_ptr_array_unref(section->options);
    g_array_unref(section->plots);
    g_ptr_array_unref(section->tables);
    g_array_unref(section->findings);
}

PageContent *page_content_new(void)
{
    PageContent *content = g_new(PageContent, 1);
    *content = (PageContent){g_array_new(FALSE, FALSE, sizeof(PageSection)), paragraphs_new(),
                             .start = g_string_new(NULL), .plots = g_string_new(NULL),
                             .text = g_string_chunk_new(256)};
    g_array_set_clear_func(content->sections, clear_section);
    return content;
}

void page_content_free(PageContent *content)
{
    g_array_unref(content->sections);
    g_array_unref(content->leads);
    if (content->data != NULL) {
        g_string_free(content->data, TRUE);
    }
    g_string_free(content->start, TRUE);
    g_string_free(content->plots, TRUE);
    g_string_chunk_free(content->text);
    g_free(content);
}

PageSection *page_content_add(PageContent *content, const char *name)
{
    const PageSection section = {text_keep(content->text, name),
                                 .options = g_ptr_array_new_with_free_func(g_free),
                                 .plots = g_array_new(FALSE, FALSE, sizeof(PagePlot)),
                                 .tables = tables_new(), .findings = paragraphs_new()};
    g_array_append_val(content->sections, section);
    return &g_array_index(content->sections, PageSection, content->sections->len - 1);
}

void page_section_option(PageSection *section, const char *name, const char *value)
{
    g_ptr_array_add(section->options, g_strdup(name));
    g_ptr_array_add(section->options, g_utf8_make_valid(value, -1));
}

void page_content_lead(PageContent *content, char *text, bool alarming)
{
    paragraphs_add(content->leads, NULL, text, alarming);
}
