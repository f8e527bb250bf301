#include "output/page/content.h"

static void clear_section(void *pointer)
{
    PageSection *section = pointer;
    g_array_unref(section->plots);
    g_ptr_array_unref(section->tables);
    g_array_unref(section->findings);
}

PageContent *page_content_new(void)
{
    PageContent *content = g_new(PageContent, 1);
    *content = (PageContent){g_array_new(FALSE, FALSE, sizeof(PageSection)),
                             paragraphs_new(),
                             .missing = paragraphs_new(),
                             .runs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                             .plots = g_string_new(NULL),
                             .text = g_string_chunk_new(256)};
    g_array_set_clear_func(content->sections, clear_section);
    return content;
}

void page_content_free(PageContent *content)
{
    g_array_unref(content->sections);
    g_array_unref(content->leads);
    g_array_unref(content->missing);
    g_ptr_array_unref(content->runs);
    g_string_free(content->plots, TRUE);
    g_string_chunk_free(content->text);
    g_free(content);
}

PageSection *page_content_add(PageContent *content, const char *name)
{
    const PageSection section = {text_keep(content->text, name),
                                 .plots = g_array_new(FALSE, FALSE, sizeof(PagePlot)),
                                 .tables = tables_new(), .findings = paragraphs_new()};
    g_array_append_val(content->sections, section);
    return &g_array_index(content->sections, PageSection, content->sections->len - 1);
}

void page_content_plot(PageContent *content, PagePlot plot)
{
    for (size_t i = 0; i < MOST_PANELS; i++) {
        if (plot.runs[i] != NULL && !g_ptr_array_find(content->runs, plot.runs[i], NULL)) {
            g_ptr_array_add(content->runs, g_bytes_ref(plot.runs[i]));
        }
    }
    plot.file = text_keep(content->text, plot.file);
    g_array_append_val(
        g_array_index(content->sections, PageSection, content->sections->len - 1).plots, plot);
}

void page_content_lead(PageContent *content, char *text, bool alarming)
{
    paragraphs_add(content->leads, NULL, text, alarming);
}

Shown exhibit_tab(ExhibitLink link)
{
    return shown("%s-%u", link.of_snapshot ? "holders" : "step", link.number);
}
