#include "output/page/content.h"

static void clear_section(void *section)
{
    g_ptr_array_unref(((PageSection *)section)->options);
    g_ptr_array_unref(((PageSection *)section)->tables);
}

PageContent *page_content_new(void)
{
    PageContent *content = g_new(PageContent, 1);
    *content = (PageContent){g_array_new(FALSE, FALSE, sizeof(PageSection)), paragraphs_new(),
                             .text = g_string_chunk_new(256)};
    g_array_set_clear_func(content->sections, clear_section);
    return content;
}

void page_content_free(PageContent *content)
{
    g_array_unref(content->sections);
    g_array_unref(content->remarks);
    if (content->data != NULL) {
        g_string_free(content->data, TRUE);
    }
    g_string_chunk_free(content->text);
    g_free(content);
}

PageSection *page_content_add(PageContent *content, const char *name)
{
    const PageSection section = {name, g_ptr_array_new_with_free_func(g_free), 1, tables_new(),
                                 false};
    g_array_append_val(content->sections, section);
    return &g_array_index(content->sections, PageSection, content->sections->len - 1);
}

void page_content_remark(PageContent *content, char *text, bool alarming)
{
    paragraphs_add(content->remarks, NULL, text, alarming);
}
