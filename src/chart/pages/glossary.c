#include "chart/pages/glossary.h"

#include "chart/scene/text_fit.h"

static const struct {
    const char *term, *meaning;
} TERMS[] = {
    {"heap", "The memory in which a Haskell program keeps its data."},
    {"live data", "What the program can still reach. The rest is garbage."},
    {"census", "A measurement of the live data at one moment."},
    {"band", "One part of the heap, drawn in one colour."},
    {"cost centre", "A function or binding that the profiler charges data to."},
    {"closure", "Any one object on the heap, such as a value or a function."},
    {"thunk", "A value that is not computed yet. It holds on to its inputs."},
    {"leak", "Data that is kept though it is not needed, and so piles up."},
    {"GC", "Garbage collection: the runtime's pauses to free memory."},
    {"allocated", "All memory ever requested, most of which is soon freed."},
    {"program time", "Elapsed time, less the pauses for taking censuses."},
    {"marker", "A moment that the program named, drawn as a dashed line."},
};

static size_t columns_on(const Page *page)
{
    return page->body.width >= 860 ? 2 : 1;
}

static double row_height(const Page *page)
{
    return (page->body.width >= 420 ? 1.6 : 2.8) * (page->small_size + 0.5);
}

double glossary_height(const Page *page)
{
    const size_t rows = G_N_ELEMENTS(TERMS) / columns_on(page);
    return 3.2 * page->text_size + row_height(page) * (double)rows;
}

void glossary_add(const Layout *layout, const Page *page)
{
    Page on = page != NULL && page->body.height >= glossary_height(page)
                  ? *page
                  : page_new(layout, "Glossary");
    const TextStyle term = {on.small_size + 0.5, FACE_BOLD, on.theme->text};
    const TextStyle meaning = {term.size, FACE_REGULAR, on.theme->text};
    const size_t columns = columns_on(&on);
    box_cut_top(&on.body, 1.4 * on.text_size);
    fit_draw(on.scene, box_cut_top(&on.body, 1.8 * on.text_size), "Glossary",
             (TextStyle){on.text_size + 1.5, FACE_BOLD, on.theme->text});
    Box row = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(TERMS); i++) {
        if (i % columns == 0) {
            if (on.body.height < row_height(&on) - 0.01) {
                on = page_new(layout, NULL);
            }
            row = box_cut_top(&on.body, row_height(&on));
        }
        Box cell = box_cut_left(&row, on.body.width / (double)columns);
        fit_draw(on.scene, box_cut_left(&cell, 7.4 * term.size), TERMS[i].term, term);
        g_autoptr(GPtrArray) lines = fit_lines(on.scene, TERMS[i].meaning, meaning, cell.width - 4,
                                               on.body.width >= 420 ? 1 : 2);
        for (guint line = 0; line < lines->len; line++) {
            scene_text(on.scene, cell.x, cell.y + 1.25 * term.size * line, lines->pdata[line],
                       meaning);
        }
    }
}
