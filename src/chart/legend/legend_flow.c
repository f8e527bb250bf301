#include "chart/legend/legend_flow.h"

#include "chart/legend/legend_rows.h"
#include "chart/scene/text_fit.h"

#include <math.h>
#include <string.h>

enum { MAX_ENTRIES = 24 };

/* Returns more of the detail at each level. Level 1 is its last part: the location or the
 * module. */
static const char *detail_at(const LegendEntry *entry, int level)
{
    const char *last = g_strrstr(entry->detail, " · ");
    const char *const levels[] = {"", last != NULL ? last + strlen(" · ") : entry->detail,
                                  entry->detail, entry->full_detail};
    return levels[level];
}

char *legend_distinct_name(const Legend *legend, size_t index)
{
    const LegendEntry *entry = &g_array_index(legend->entries, LegendEntry, index);
    int level = 0;
    for (guint i = 0; i < legend->entries->len; i++) {
        const LegendEntry *other = &g_array_index(legend->entries, LegendEntry, i);
        while (i != index && level < 3 && strcmp(entry->label, other->label) == 0 &&
               strcmp(detail_at(entry, level), detail_at(other, level)) == 0) {
            level++;
        }
    }
    GString *detail = g_string_new(detail_at(entry, level));
    g_string_replace(detail, " ‹ ", " from ", 0);
    g_string_replace(detail, "‹ ", "from ", 0);
    g_autofree char *words = g_string_free(detail, FALSE);
    return words[0] != '\0' ? g_strdup_printf("%s (%s)", entry->label, words)
                            : g_strdup(entry->label);
}

/* Lays out the entries, and returns their height. They are drawn only if `top` is not negative. */
static double set_entries(const Page *page, const Legend *legend, double top)
{
    const TextStyle style = {page->text_size - (page->compact ? 1 : 0), FACE_REGULAR,
                             page->theme->text};
    const TextStyle tag_style = {style.size, FACE_REGULAR, page->theme->alert};
    const double swatch = legend_swatch_width(page, style.size);
    const double line = 1.4 * style.size;
    Point at = {page->body.x + 1, 0};
    for (guint i = 0; i < legend->entries->len; i++) {
        const LegendEntry *entry = &g_array_index(legend->entries, LegendEntry, i);
        const char *word = text_or(entry->tags[LEGEND_TAGS - 1].text, entry->tags[0].text);
        const Shown tag = word[0] != '\0' ? shown("(%s)", word) : (Shown){""};
        const double tag_width =
            word[0] != '\0' ? scene_text_width(page->scene, tag.text, tag_style) + 3 : 0;
        g_autofree char *name = legend_distinct_name(legend, i);
        g_autofree char *fitted =
            fit_text(page->scene, name, style, page->body.width - 2 - swatch - tag_width);
        const double width = swatch + scene_text_width(page->scene, fitted, style) + tag_width;
        if (strcmp(name, fitted) != 0 && strcmp(name, entry->label) != 0) {
            return (double)INFINITY; /* the cut may hide the distinguishing detail */
        }
        if (i > 0 && at.x + width > box_right(page->body)) {
            at = (Point){page->body.x + 1, at.y + line};
        }
        if (top >= 0) {
            scene_set_band(page->scene, entry->key);
            legend_draw_swatch(page, entry, (Point){at.x, top + at.y}, style.size);
            scene_text(page->scene, at.x + swatch, top + at.y, fitted, style);
            scene_text_right(page->scene, at.x + width, top + at.y, tag.text, tag_style);
            scene_set_band(page->scene, NULL);
        }
        at.x += width + 1.2 * style.size;
    }
    return at.y + line;
}

bool legend_flow(Page *page, const Legend *legend)
{
    const double height =
        legend->entries->len <= MAX_ENTRIES ? set_entries(page, legend, -1) : (double)INFINITY;
    if (height > 0.36 * page->body.height) {
        return false;
    }
    set_entries(page, legend, box_cut_bottom(&page->body, height).y + 1);
    box_cut_bottom(&page->body, page->compact ? 5 : 8);
    return true;
}
