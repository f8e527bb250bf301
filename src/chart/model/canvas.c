#include "chart/model/canvas.h"

#include "chart/scene/text_fit.h"

#include <math.h>

static const double TEXT_SIZE = 12.5;
static const double COMPACT_TEXT_SIZE = 11;
static const double HEADING_SPACING = 1.35;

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

static bool is_compact(double width, double height)
{
    return width < 620 || height < 380;
}

/* Returns the px per scene unit, and sets *compact. Text scales more slowly than the page, so a
 * slide holds more. It stays above about 6 pt, or at look->font_size if that is set, unless the
 * layout would then not fit. */
static double zoom_for(const Look *look, bool *compact)
{
    if (look->font_size > 0) {
        *compact = is_compact(look->width * TEXT_SIZE / look->font_size,
                              look->height * TEXT_SIZE / look->font_size);
        return fmin(look->font_size / (*compact ? COMPACT_TEXT_SIZE : TEXT_SIZE),
                    fmin(look->width / 230, look->height / 160));
    }
    const double ratio =
        look->size_chosen || look->width != 960 ? fmin(look->width / 960, look->height / 540) : 1;
    const double wanted = ratio >= 1 ? pow(ratio, 0.8) : fmax(0.8, pow(ratio, 0.4));
    const double zoom = fmin(wanted, fmin(look->width / 360, look->height / 230));
    *compact = is_compact(look->width / zoom, look->height / zoom);
    return zoom;
}

size_t page_band_room(const Look *look)
{
    bool compact = false;
    const double zoom = zoom_for(look, &compact);
    if (look->bands_chosen || look->key_pages || look->legend == LEGEND_NONE) {
        return SIZE_MAX;
    }
    if (!compact) {
        return look->theme == THEME_PRINT ? PATTERN_COUNT + 1 : SIZE_MAX;
    }
    const double area = look->width * look->height / (zoom * zoom);
    return (size_t)CLAMP(area / 18000, 4, look->theme == THEME_PRINT ? PATTERN_COUNT : 12);
}

Page page_new(const Layout *layout, const char *bookmark)
{
    const Look *look = layout->look;
    bool compact = false;
    const double zoom = zoom_for(look, &compact);
    Scene *scene = scene_new(look->width / zoom, look->height / zoom, zoom, layout->measurer);
    scene->background = look_theme(look)->background;
    scene->transparent = look->transparent;
    scene->bookmark = bookmark != NULL ? fit_printable(bookmark) : NULL;
    g_ptr_array_add(layout->document->scenes, scene);

    scene->follows_reader = look->theme == THEME_AUTO;
    const double margin = compact ? (look->fixed_shape ? 15 : 8) : 24;
    Page page = {.layout = layout,
                 .scene = scene,
                 .theme = look_theme(look),
                 .body = {0, 0, scene->width, scene->height},
                 .compact = compact,
                 .text_size = compact ? COMPACT_TEXT_SIZE : TEXT_SIZE,
                 .small_size = compact ? 10 : 10.5};
    box_cut_left(&page.body, look->for_paper ? 1 : margin);
    box_cut_right(&page.body, look->for_paper ? 5 : margin);
    box_cut_top(&page.body, look->for_paper ? 0 : 0.75 * margin);
    box_cut_bottom(&page.body, look->for_paper ? 1 : 0.5 * margin + 1);
    return page;
}

void page_lines(Page *page, const char *text, TextStyle style, double spacing, size_t max_lines)
{
    g_autoptr(GPtrArray) lines = fit_lines(page->scene, text, style, page->body.width, max_lines);
    for (guint i = 0; i < lines->len; i++) {
        const Box line = box_cut_top(&page->body, spacing * style.size);
        scene_text(page->scene, line.x, line.y, lines->pdata[i], style);
    }
}

void page_heading(Page *page, const char *title, const char *headline)
{
    const TextStyle large = {page->compact ? (page->layout->look->fixed_shape ? 17 : 14) : 19,
                             FACE_BOLD, page->theme->text};
    const TextStyle small = {page->text_size, FACE_REGULAR, page->theme->muted};
    const size_t max_lines = page->scene->height < 270 ? 1 : 2;
    const char *subtitle = page->layout->look->subtitle;
    if (subtitle != NULL) {
        headline = subtitle;
    }
    if (!text_present(title)) {
        page_lines(page, subtitle, small, HEADING_SPACING, max_lines);
        return;
    }
    if (page->layout->look->one_line_title) {
        Box line = box_cut_top(&page->body, HEADING_SPACING * large.size);
        box_cut_left(&line, fit_draw(page->scene, line, title, large) + small.size);
        line.y += BASELINE * (large.size - small.size);
        fit_draw(page->scene, line, headline, small);
    } else {
        page_lines(page, title, large, HEADING_SPACING, max_lines);
        page_lines(page, headline, small, HEADING_SPACING, max_lines);
    }
}

void page_notes(Page *page, const char *notes)
{
    page_lines(
        page, notes,
        (TextStyle){page->text_size - 1, FACE_REGULAR,
                    page->layout->look->for_paper ? page->theme->text : page->theme->caution},
        HEADING_SPACING, page->scene->height < 400 ? 2 : 3);
}

static void add_footer(Page *page, const char *text)
{
    const TextStyle style = {page->small_size, FACE_REGULAR, page->theme->muted};
    if (text_present(text)) {
        fit_draw(page->scene, box_cut_bottom(&page->body, LINE_HEIGHT * style.size), text, style);
        box_cut_bottom(&page->body, page->compact ? 3 : 6);
    }
}

/* Returns the footer. A long command is shortened, so that the version and the date still fit. */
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
        const Ink ink = theme_ink(page.theme, caption->verdict_role);
        page_lines(&page, caption->verdict, (TextStyle){page.text_size, FACE_BOLD, ink},
                   HEADING_SPACING, 2);
    }
    page_notes(&page, notes->str);
    g_autofree char *footer =
        layout->look->footer != NULL ? g_strdup(layout->look->footer) : footer_for(&page, caption);
    add_footer(&page, footer);
    box_cut_top(&page.body, page.compact ? 3 : 10);
    return page;
}
