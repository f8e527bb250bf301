#include "chart/pages/report_pages.h"

#include "chart/pages/band_table.h"
#include "chart/pages/figure.h"
#include "chart/pages/glossary.h"
#include "chart/scene/text_fit.h"

static void draw_key_figures(Page *page, const GArray *figures)
{
    const size_t fitting = (size_t)(page->body.width / (page->compact ? 100 : 150));
    const size_t count = MIN(figures->len, fitting);
    const TextStyle value = {page->compact ? 16 : 24, FACE_BOLD, page->theme->text};
    const TextStyle name = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    const double padding = page->compact ? 6 : 13;
    if (count == 0) {
        return;
    }
    box_cut_top(&page->body, padding);
    Box row = box_cut_top(&page->body, 2 * padding + 1.25 * value.size + LINE_HEIGHT * name.size);
    const double width = (row.width + padding) / (double)MAX(count, MIN(fitting, 4U)) - padding;
    for (size_t i = 0; i < count; i++) {
        const KeyFigure *figure = &g_array_index(figures, KeyFigure, i);
        Box tile = box_cut_left(&row, width);
        box_cut_left(&row, padding);
        scene_tile(page->scene, tile, (Paint){page->theme->panel, PATTERN_NONE});
        tile = (Box){tile.x + padding, tile.y + padding, tile.width - 2 * padding, tile.height};
        fit_draw(page->scene, box_cut_top(&tile, 1.25 * value.size), figure->value.text, value);
        fit_draw(page->scene, tile, figure->name, name);
    }
}

/* A list that outgrows the page goes on over the next. */
static void draw_list(Page *page, const char *heading, const GArray *list)
{
    const double size = page->text_size;
    const double lead_width = 6.4 * size;
    bool headed = false;
    for (guint i = 0; i < list->len; i++) {
        const Paragraph *paragraph = paragraph_at(list, i);
        const TextStyle style = {size, FACE_REGULAR,
                                 paragraph->alarming ? page->theme->alert : page->theme->text};
        g_autoptr(GPtrArray) lines =
            fit_lines(page->scene, paragraph->text, style, page->body.width - lead_width, 5);
        const double height = (1.4 * lines->len + 0.5) * size;
        if (height + (headed ? 0 : 4 * size) > page->body.height) {
            *page = page_new(page->layout, NULL);
        }
        if (!headed) {
            box_cut_top(&page->body, 1.7 * size);
            fit_draw(page->scene, box_cut_top(&page->body, 1.7 * size), heading,
                     (TextStyle){size + 1.5, FACE_BOLD, page->theme->text});
            headed = true;
        }
        scene_rule(page->scene, box_cut_top(&page->body, 0),
                   (Stroke){page->theme->grid, 1, DASH_NONE, 0});
        Box row = box_cut_top(&page->body, height + 0.3 * size);
        box_cut_top(&row, 0.5 * size);
        fit_draw(page->scene, box_cut_left(&row, lead_width), paragraph->lead,
                 (TextStyle){size, FACE_REGULAR, page->theme->muted});
        for (guint line = 0; line < lines->len; line++) {
            scene_text(page->scene, row.x, row.y + 1.4 * size * line, lines->pdata[line], style);
        }
    }
}

static void draw_verdict(Page *page, const Report *report)
{
    const TextStyle verdict = {page->compact ? 12 : 17, FACE_BOLD,
                               report->alarming ? page->theme->alert : page->theme->text};
    const TextStyle advice = {page->text_size + (page->compact ? 0 : 0.5), FACE_REGULAR,
                              page->theme->text};
    box_cut_top(&page->body, page->compact ? 2 : 12);
    page_lines(page, report->verdict, verdict, 1.4, 2);
    page_lines(page, report->advice, advice, 1.4, page->scene->height < 270 ? 2 : 4);
}

/* Numbers the pages from index `first` on, in the bottom margin, unless text is in the way. */
static void number_pages(const Layout *layout, guint first)
{
    const GPtrArray *scenes = layout->document->scenes;
    const TextStyle style = {9.5, FACE_REGULAR, look_theme(layout->look)->muted};
    for (guint i = first; i < scenes->len; i++) {
        Scene *scene = scenes->pdata[i];
        const Shown number = shown("page %u of %u", i - first + 1, scenes->len - first);
        const double width = scene_text_width(scene, number.text, style);
        const Box box = {scene->width - width - (scene->width < 620 ? 8 : 24),
                         scene->height - LINE_HEIGHT * style.size - 1.5, width,
                         LINE_HEIGHT * style.size};
        if (scene_is_free(scene, box)) {
            scene_text(scene, box.x, box.y, number.text, style);
        }
    }
}

static void add_first_page(const Layout *layout, const Report *report)
{
    Page page = page_new(layout, "Facts and findings");
    page_heading(&page, text_or(layout->look->title, report->title), NULL);
    draw_verdict(&page, report);
    page_notes(&page, report->notes);
    draw_key_figures(&page, report->key_figures);
    Page beside = page;
    const bool two_columns = page.body.width >= 700;
    if (two_columns) {
        beside.body = box_cut_right(&page.body, 0.42 * page.body.width);
        box_cut_right(&page.body, 32);
    }
    draw_list(&page, "Findings", report->findings);
    draw_list(two_columns ? &beside : &page, "The run", report->facts);
}

void report_add(const Layout *layout, const Report *report, const GPtrArray *figures)
{
    const Sketch *first = ((const Figure *)figures->pdata[0])->subject;
    document_name(layout->document, text_or(layout->look->title, report->title), &first->caption);
    const guint first_page = layout->document->scenes->len;
    add_first_page(layout, report);

    Look untitled = *layout->look; /* the user's title is the report's, not each figure's */
    untitled.title = untitled.subtitle = NULL;
    Layout inner = *layout;
    inner.look = &untitled;
    for (guint i = 0; i < figures->len; i++) {
        figure_add(&inner, figures->pdata[i]);
    }
    Page last = band_table_add(&inner, report, first);
    glossary_add(&inner, last.scene != NULL ? &last : NULL);
    number_pages(layout, first_page);
}
