#include "analysis/caption.h"
#include "analysis/compare.h"
#include "analysis/gates.h"
#include "chart/fit.h"
#include "chart/layouts.h"

#include <math.h>

/* A heading with a few lines of text beside or under it. */
typedef struct {
    const char *lead;
    char *text;
    bool alarming;
} Remark;

typedef struct {
    const View *of_kind[CHART_KIND_COUNT];
    const View *first;
    GArray *findings, *facts; /* of Remark */
} Dossier;

static void clear_remark(void *remark)
{
    g_free(((Remark *)remark)->text);
}

static GArray *list_new(void)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Remark));
    g_array_set_clear_func(list, clear_remark);
    return list;
}

/* Takes over `text`; nothing is added if it is empty. */
static void add(GArray *list, const char *lead, char *text, bool alarming)
{
    const Remark remark = {lead, text, alarming};
    if (text_present(text)) {
        g_array_append_val(list, remark);
    } else {
        g_free(text);
    }
}

static char *largest_bands(const View *view)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(view->table->len, 3U); i++) {
        const Series *band = series_at(view->table, i);
        g_autofree char *label = text_abridge(band_title(&band->name), 50);
        text_join_printf(text, ", ", "%s (%s%s)", label,
                         show_percent(band->mean / fmax(view->mean, 1)).text,
                         i == 0 ? " of the mean" : "");
    }
    return g_string_free(text, FALSE);
}

static void find_in_heap(GArray *findings, const View *heap)
{

    add(findings, "Leak check", caption_growth(heap), view_leaks(heap));
    add(findings, "Largest", largest_bands(heap), false);
    if (heap->baseline != NULL) {
        add(findings, "Baseline", caption_headline(heap), false);
    }
    for (guint i = 0; i < heap->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(heap->verdicts, Verdict, i);
        add(findings, "Gate", verdict_line(verdict), verdict->outcome == OUTCOME_FAILED);
    }
}

static void gather_findings(Dossier *dossier)
{
    static const char *const LEADS[CHART_KIND_COUNT] = {
        [CHART_MEMORY] = "Memory", [CHART_TICKY] = "Ticky", [CHART_SPARKS] = "Sparks"};
    const View *heap = dossier->of_kind[CHART_HEAP];
    const View *memory = dossier->of_kind[CHART_MEMORY];
    if (heap != NULL) {
        find_in_heap(dossier->findings, heap);
    }
    for (ChartKind kind = 0; kind < CHART_KIND_COUNT; kind++) {
        if (LEADS[kind] != NULL && dossier->of_kind[kind] != NULL) {
            add(dossier->findings, LEADS[kind], caption_headline(dossier->of_kind[kind]), false);
        }
    }
    if (heap != NULL && memory != NULL && heap->peak > 0 && heap->notes->len == 0) {
        add(dossier->findings, "Overhead",
            g_strdup_printf("at most the runtime held %s times the profiled peak",
                            show_decimal((double)memory->peak / (double)heap->peak, 1).text),
            false);
    }
    for (guint i = 0; i < dossier->first->warnings->len; i++) {
        add(dossier->findings, "Warning", g_strdup(dossier->first->warnings->pdata[i]), true);
    }
}

static void gather_facts(Dossier *dossier)
{
    const View *view = dossier->first;
    const View *heap = dossier->of_kind[CHART_HEAP];
    const View *memory = dossier->of_kind[CHART_MEMORY];
    GArray *facts = dossier->facts;
    add(facts, "Command", g_strdup(view->origin.command), false);
    add(facts, "Compiler",
        view->origin.ghc != NULL ? g_strconcat("GHC ", view->origin.ghc, NULL) : NULL, false);
    add(facts, "Started", g_strdup(view->origin.date), false);
    g_autofree char *file = g_path_get_basename(view->file);
    add(facts, "Log", g_strdup_printf("%s, %s", file, input_state_name(view->origin.state)), false);
    if (heap != NULL) {
        g_autofree char *subject = caption_subject(heap);
        add(facts, "Profile",
            g_strdup_printf("%s: %s %s, %s %s", subject, show_count(heap->sample_count).text,
                            plural(heap->sample_count, "census", "censuses"),
                            show_count(heap->band_count).text,
                            plural(heap->band_count, "band", "bands")),
            false);
    }
    if (memory != NULL) {
        add(facts, "Elapsed", g_strdup(show_seconds(memory->memory.wall_seconds).text), false);
    }
    g_autofree char *removed = caption_clock(view);
    add(facts, "Clock",
        g_strconcat(CLOCK_NAMES[view->clock.kind], " time", text_present(removed) ? ", " : "",
                    removed, NULL),
        false);
}

typedef struct {
    const char *name;
    Shown value;
} Figure;

static size_t key_figures(const Dossier *dossier, Figure figures[5])
{
    const View *heap = dossier->of_kind[CHART_HEAP];
    const View *memory = dossier->of_kind[CHART_MEMORY];
    size_t count = 0;
    if (heap != NULL) {
        figures[count++] = (Figure){"profiled peak", show_bytes((double)heap->peak)};
        figures[count++] = (Figure){"profiled mean", show_bytes(heap->mean)};
    }
    if (memory != NULL) {
        const MemoryFacts *facts = &memory->memory;
        figures[count++] = (Figure){"most memory held", show_bytes((double)memory->peak)};
        figures[count++] = (Figure){"allocated", show_bytes((double)facts->allocated)};
        figures[count++] = (Figure){"of the time in GC", show_percent(memory_gc_share(facts))};
    }
    return count;
}

static void draw_figures(Page *page, const Dossier *dossier)
{
    Figure figures[5];
    const size_t fitting = (size_t)(page->body.width / (page->compact ? 100 : 150));
    const size_t available = key_figures(dossier, figures);
    const size_t count = MIN(available, fitting);
    const TextStyle value = {page->compact ? 16 : 24, FACE_BOLD, page->theme->ink};
    const TextStyle name = {page->text_size - 1, FACE_REGULAR, page->theme->muted};
    const double padding = page->compact ? 6 : 13;
    if (count == 0) {
        return;
    }
    box_cut_top(&page->body, padding);
    Box row = box_cut_top(&page->body, 2 * padding + 1.25 * value.size + LINE_HEIGHT * name.size);
    const double width = (row.width + padding) / (double)MAX(count, MIN(fitting, 4U)) - padding;
    for (size_t i = 0; i < count; i++) {
        Box tile = box_cut_left(&row, width);
        box_cut_left(&row, padding);
        scene_tile(page->scene, tile, (Paint){page->theme->panel, PATTERN_NONE});
        tile = (Box){tile.x + padding, tile.y + padding, tile.width - 2 * padding, tile.height};
        fit_draw(page->scene, box_cut_top(&tile, 1.25 * value.size), figures[i].value.text, value);
        fit_draw(page->scene, tile, figures[i].name, name);
    }
}

/* A list that outgrows the page goes on over the next. */
static void draw_list(Page *page, const char *heading, const GArray *list)
{
    const double size = page->text_size;
    const double lead_width = 6.4 * size;
    bool headed = false;
    for (guint i = 0; i < list->len; i++) {
        const Remark *remark = &g_array_index(list, Remark, i);
        const TextStyle style = {size, FACE_REGULAR,
                                 remark->alarming ? page->theme->alert : page->theme->ink};
        g_autoptr(GPtrArray) lines =
            fit_lines(page->scene, remark->text, style, page->body.width - lead_width, 5);
        const double height = (1.4 * lines->len + 0.5) * size;
        if (height + (headed ? 0 : 4 * size) > page->body.height) {
            *page = page_new(page->studio, NULL);
        }
        if (!headed) {
            box_cut_top(&page->body, 1.7 * size);
            fit_draw(page->scene, box_cut_top(&page->body, 1.7 * size), heading,
                     (TextStyle){size + 1.5, FACE_BOLD, page->theme->ink});
            headed = true;
        }
        scene_rule(page->scene, box_cut_top(&page->body, 0),
                   (Stroke){page->theme->grid, 1, DASH_NONE, 0});
        Box row = box_cut_top(&page->body, height + 0.3 * size);
        box_cut_top(&row, 0.5 * size);
        fit_draw(page->scene, box_cut_left(&row, lead_width), remark->lead,
                 (TextStyle){size, FACE_REGULAR, page->theme->muted});
        for (guint line = 0; line < lines->len; line++) {
            scene_text(page->scene, row.x, row.y + 1.4 * size * line, lines->pdata[line], style);
        }
    }
}

void layout_facts(const Studio *studio, const View *const *views, size_t count)
{
    g_autoptr(GArray) findings = list_new();
    g_autoptr(GArray) facts = list_new();
    Dossier dossier = {.first = views[0], .findings = findings, .facts = facts};
    for (size_t i = 0; i < count; i++) {
        dossier.of_kind[views[i]->kind] = views[i];
    }
    gather_findings(&dossier);
    gather_facts(&dossier);

    g_autofree char *title = caption_report_title(views[0]);
    g_autofree char *notes = caption_notes(views[0]);
    Page page = page_new(studio, "Facts and findings");
    page_heading(&page, text_or(studio->look->title, title), "Facts and findings");
    page_notes(&page, notes);
    draw_figures(&page, &dossier);
    Page beside = page;
    const bool two_columns = page.body.width >= 700;
    if (two_columns) {
        beside.body = box_cut_right(&page.body, 0.42 * page.body.width);
        box_cut_right(&page.body, 32);
    }
    draw_list(&page, "Findings", findings);
    draw_list(two_columns ? &beside : &page, "The run", facts);
}
