#include "chart/page.h"

#include "chart/fit.h"

#include <math.h>

Document *document_new(void)
{
    Document *document = g_new0(Document, 1);
    document->scenes = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    return document;
}

void document_free(Document *document)
{
    g_ptr_array_unref(document->scenes);
    g_free(document->title);
    g_free(document->description);
    g_free(document);
}

void document_name(Document *document, const char *title, const Caption *caption)
{
    if (document->title == NULL) {
        document->title = fit_printable(title);
        document->description = fit_printable(caption->description);
        document->unix_time = caption->unix_time > 0 ? caption->unix_time : -1;
    }
}

/* Type grows more slowly than the page, so a slide holds more, and it shrinks no further than
 * about 6 pt until the page is too small for the layout itself. */
static double zoom_for(const Look *look)
{
    const double ratio =
        look->size_chosen || look->width != 960 ? fmin(look->width / 960, look->height / 540) : 1;
    const double zoom = ratio >= 1 ? pow(ratio, 0.8) : fmax(0.8, pow(ratio, 0.4));
    return fmin(zoom, fmin(look->width / 360, look->height / 230));
}

Page page_new(const Layout *layout, const char *bookmark)
{
    const Look *look = layout->look;
    const double zoom = zoom_for(look);
    Scene *scene = scene_new(look->width / zoom, look->height / zoom, zoom, layout->measurer);
    scene->background = look_theme(look)->background;
    scene->transparent = look->transparent;
    scene->bookmark = bookmark != NULL ? fit_printable(bookmark) : NULL;
    g_ptr_array_add(layout->document->scenes, scene);

    const bool compact = scene->width < 620 || scene->height < 380;
    Page page = {.layout = layout,
                 .scene = scene,
                 .theme = look_theme(look),
                 .body = {0, 0, scene->width, scene->height},
                 .compact = compact,
                 .text_size = compact ? 11 : 12.5,
                 .small_size = compact ? 10 : 10.5};
    box_cut_left(&page.body, compact ? 8 : 24);
    box_cut_right(&page.body, compact ? 8 : 24);
    box_cut_top(&page.body, compact ? 6 : 18);
    box_cut_bottom(&page.body, compact ? 5 : 13);
    return page;
}

static void add_lines(Page *page, const char *text, TextStyle style, size_t max_lines)
{
    g_autoptr(GPtrArray) lines = fit_lines(page->scene, text, style, page->body.width, max_lines);
    for (guint i = 0; i < lines->len; i++) {
        const Box line = box_cut_top(&page->body, 1.35 * style.size);
        scene_text(page->scene, line.x, line.y, lines->pdata[i], style);
    }
}

void page_heading(Page *page, const char *title, const char *headline)
{
    const TextStyle large = {page->compact ? 14 : 19, FACE_BOLD, page->theme->text};
    const TextStyle small = {page->text_size, FACE_REGULAR, page->theme->muted};
    const size_t max_lines = page->scene->height < 270 ? 1 : 2;
    if (!text_present(title)) {
        return;
    }
    if (page->layout->look->one_line_title) {
        Box line = box_cut_top(&page->body, 1.35 * large.size);
        box_cut_left(&line, fit_draw(page->scene, line, title, large) + small.size);
        line.y += BASELINE * (large.size - small.size);
        fit_draw(page->scene, line, headline, small);
    } else {
        add_lines(page, title, large, max_lines);
        add_lines(page, headline, small, max_lines);
    }
}

void page_notes(Page *page, const char *notes)
{
    add_lines(page, notes, (TextStyle){page->text_size - 1, FACE_REGULAR, page->theme->caution},
              page->scene->height < 400 ? 2 : 3);
}

static void add_footer(Page *page, const char *text)
{
    const TextStyle style = {page->small_size - (page->compact ? 0.5 : 0), FACE_REGULAR,
                             page->theme->muted};
    if (text_present(text)) {
        fit_draw(page->scene, box_cut_bottom(&page->body, LINE_HEIGHT * style.size), text, style);
        box_cut_bottom(&page->body, page->compact ? 3 : 6);
    }
}

/* A long command gives way, so that the version and the date stay. */
static char *footer_for(const Page *page, const Caption *caption)
{
    const TextStyle style = {page->small_size, FACE_REGULAR, page->theme->muted};
    g_autofree char *rest = fit_text(page->scene, caption->source, style, 0.6 * page->body.width);
    const double room = page->body.width - scene_text_width(page->scene, rest, style) - style.size;
    g_autofree char *command = fit_text(page->scene, caption->command, style, room);
    GString *footer = g_string_new(command);
    text_join(footer, " · ", rest);
    return g_string_free(footer, FALSE);
}

Page page_with_caption(const Layout *layout, const Caption *caption, const char *extra_note)
{
    g_autoptr(GString) notes = g_string_new(caption->notes);
    text_join(notes, " · ", extra_note);

    Page page = page_new(layout, caption->title);
    page_heading(&page, layout->look->title != NULL ? layout->look->title : caption->title,
                 caption->headline);
    if (layout->look->title == NULL || layout->look->title[0] != '\0' ||
        caption->verdict_role != INK_TEXT) {
        add_lines(
            &page, caption->verdict,
            (TextStyle){page.text_size, FACE_BOLD, theme_ink(page.theme, caption->verdict_role)},
            2);
    }
    page_notes(&page, notes->str);
    g_autofree char *footer = footer_for(&page, caption);
    add_footer(&page, footer);
    box_cut_top(&page.body, page.compact ? 4 : 10);
    return page;
}
