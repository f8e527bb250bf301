#include "run/passes/html_content.h"

#include "analysis/gates/gates.h"
#include "analysis/stored/replay.h"
#include "analysis/words/caption.h"
#include "output/json.h"
#include "output/overview.h"
#include "output/page/page_data.h"
#include "output/prose.h"
#include "run/passes/drawings.h"

/* A plot has enough columns of time to zoom into, and a searchable table lists many bands. */
enum { PLOT_COLUMNS = 1500, LISTED_BANDS = 500 };

static void add_plot(PageSection *section, PagePlot plot)
{
    g_array_append_val(section->plots, plot);
}

static const Figure *add_scene(const Question *question, PageSection *section, Chart chart)
{
    const Drawing drawing = draw_chart(question, chart);
    g_array_append_val(question->result->page_drawings, drawing);
    section->scenes++;
    return drawing.figure;
}

/* Answers `query` for the whole run, since the page's reader can zoom out of the author's window.
 * Returns NULL if that would give nothing new, or the input cannot be asked again. */
static Answer *answer_unwindowed(const Question *question, Chart chart, Query query)
{
    const bool differs = chart.answer->windowed || query.max_bands != question->query->max_bands;
    query.from = query.to = NULL;
    query.last = 0;
    return differs && question->input->profile != NULL
               ? input_answer(question->input, chart.kind, &query, NULL)
               : NULL;
}

static void add_series(const Question *question, PageSection *section, Chart chart)
{
    PageContent *page = question->result->page;
    Look look = question->run->plan->pictures.look;
    look.limit.x = 0;
    g_autoptr(Answer) whole = answer_unwindowed(question, chart, *question->query);
    Sketch *sketch = chart_sketch_at(
        chart_unjudged(chart.kind, whole != NULL ? whole : chart.answer), &look, PLOT_COLUMNS);
    const Drawing drawing = {chart.kind, sketch, figure_new(sketch, NULL)};
    g_array_append_val(question->result->page_series, drawing);
    add_plot(section, (PagePlot){drawing.figure, .file = text_keep(page->text, chart.answer->file),
                                 .accepts = chart.kind->accepts, .bare = chart.kind->explorable});
}

/* The table lists more bands than the chart, since a small band may lead in another column. */
static void add_tables(const Question *question, PageSection *section, Chart chart)
{
    Query query = *question->query;
    if ((chart.kind->accepts & SCOPE_RANKING) != 0 && !chart.kind->explorable) {
        query.max_bands = LISTED_BANDS;
        query.trace_percent = 0;
    }
    g_autoptr(Answer) listed =
        chart.answer->count > 0 ? answer_unwindowed(question, chart, query) : NULL;
    chart.kind->tabulate(listed != NULL ? listed : chart.answer, chart.kind->columns,
                         section->tables);
}

PageSection *html_content_add_words(PageContent *page, Chart chart)
{
    PageSection *section = page_content_add(page, chart.kind->name);
    g_array_unref(section->findings);
    section->findings = chart_findings(chart);
    return section;
}

static void add_chart_section(const Question *question, Chart chart)
{
    PageContent *page = question->result->page;
    PageSection *section = html_content_add_words(page, chart);
    if (!chart.kind->is_default) {
        page_section_option(section, "--chart", chart.kind->name);
    }
    add_tables(question, section, chart);
    chart.judgement.comparison = NULL; /* the comparison has its own section */
    const Figure *figure = add_scene(question, section, chart);
    if (figure->subject->drawing == NULL) {
        add_series(question, section, chart);
    } else if (chart.kind->basis != BASIS_LOG || chart.kind->of_snapshot) {
        GString *json = g_string_new(NULL);
        write_json(json, chart, NULL);
        section->json = text_take(page->text, g_string_free(json, FALSE));
        add_plot(section, (PagePlot){.file = text_keep(page->text, chart.answer->file)});
    }
}

static void add_comparison_section(const Question *question, Chart chart)
{
    InputResult *result = question->result;
    PageSection *section = page_content_add(result->page, "comparison");
    if (!chart.kind->is_default) {
        page_section_option(section, "--chart", chart.kind->name);
    }
    for (guint i = 0; i < question->run->plan->judging.baselines->len; i++) {
        page_section_option(section, "--baseline",
                            question->run->plan->judging.baselines->pdata[i]);
    }
    tabulate_changes(chart.judgement.comparison, &chart.answer->notation, LISTED_BANDS,
                     section->tables);
    const Figure *figure = add_scene(question, section, chart);
    add_plot(section, (PagePlot){figure, .file = text_keep(result->page->text, chart.answer->file),
                                 .accepts = chart.kind->accepts});
}

static void add_data(const Question *question, const Answer *answer)
{
    const Input *input = question->input;
    const Profile *kept = input->profile != NULL ? input->profile : input->replay;
    g_autoptr(Profile) replay = kept == NULL ? replay_profile(answer) : NULL;
    question->result->page->data = page_data(&(PageSource){
        kept != NULL ? kept : replay, question->query, answer, input->profile == NULL});
}

static void append_keys(GString *view, const char *name, const GPtrArray *keys)
{
    for (guint i = 0; keys != NULL && i < keys->len; i++) {
        g_string_append_printf(view, "&%s=", name);
        g_string_append_uri_escaped(view, keys->pdata[i], NULL, FALSE);
    }
}

static void set_first_view(const Query *query, PlotStyle style, Chart asked, GString *view)
{
    const Answer *answer = asked.answer;
    g_string_printf(view, "tab=%s&style=%s&clock=%s&group=%s&sort=%s&bands=%u&skip=%u%s",
                    asked.judgement.comparison != NULL ? "comparison" : asked.kind->name,
                    STYLE_NAMES[style], CLOCK_NAMES[answer->clock.kind],
                    GROUPING_NAMES[query->grouping], text_or(SORT_NAMES[query->sort], ""),
                    query->max_bands, query->skip, query->reverse ? "&reverse=1" : "");
    if (answer->count > 0 && (query->from != NULL || query->last > 0)) {
        g_string_append_printf(view, "&from=%s", show_decimal(answer->from, 9).text);
    }
    if (answer->count > 0 && query->to != NULL) {
        g_string_append_printf(view, "&to=%s", show_decimal(answer->to, 9).text);
    }
    append_keys(view, "hide", query->hidden);
    append_keys(view, "only", query->isolated);
}

/* Makes a page. It takes over `title` and `footer`, though --title and --footer override them. */
static PageContent *page_for(const RunContext *run, char *title, char *footer)
{
    const PicturePlan *pictures = &run->plan->pictures;
    const Look *look = &pictures->look;
    PageContent *page = page_content_new();
    page->title = text_take(page->text, title);
    page->footer = text_take(page->text, footer);
    if (look->title != NULL) {
        page->title = look->title;
    }
    if (look->footer != NULL) {
        page->footer = look->footer;
    }
    page->subtitle = look->subtitle;
    page->theme = pictures->theme_chosen ? look->theme : THEME_AUTO;
    if (page->theme == THEME_PRINT) {
        page->theme = THEME_LIGHT;
    }
    page->words = pictures->lasting_words;
    page->refresh = run->stage == STAGE_FINAL ? 0 : run->plan->watch.every;
    return page;
}

PageContent *html_content_about(const RunContext *run, const Query *query, Chart chart)
{
    const Answer *answer = chart.answer;
    g_autofree char *source = caption_source(answer);
    GString *footer = g_string_new(answer->file);
    text_join(footer, " · ", origin_command(&answer->origin));
    text_join(footer, " · ", source);
    PageContent *page = page_for(
        run, kind_suits_report(chart.kind) ? caption_program(answer) : caption_title(answer, NULL),
        g_string_free(footer, FALSE));
    const Judgement *judgement = &chart.judgement;
    page_content_lead(page, comparison_verdict(judgement, &answer->notation),
                      outcome_is_red(judgement_outcome(judgement)));
    for (size_t i = 0; judgement->comparison == NULL && i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        page_content_lead(page, verdict_line(verdict), outcome_is_red(verdict->outcome));
    }
    for (guint i = 0; i < answer->warnings->len; i++) {
        page_content_lead(page, warning_text_about(answer->warnings->pdata[i], answer->file),
                          false);
    }
    if (query->include != NULL || query->exclude != NULL || answer->origin.rts_filter != NULL) {
        page_content_lead(page, caption_notes(answer), false);
    }
    set_first_view(query, run->plan->pictures.look.style, chart, page->start);
    return page;
}

void html_content_of_input(const Question *question, Chart asked)
{
    question->result->page = html_content_about(question->run, question->query, asked);
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        g_autoptr(Answer) other =
            *kind != asked.kind && kind_suits_report(*kind) && question->input->profile != NULL
                ? input_answer(question->input, *kind, question->query, NULL)
                : NULL;
        const Chart chart = *kind == asked.kind ? asked : chart_unjudged(*kind, other);
        if (chart.answer == NULL) {
            continue;
        }
        add_chart_section(question, chart);
        if ((*kind)->explorable) {
            add_data(question, chart.answer);
        }
        if (chart.judgement.comparison != NULL) {
            add_comparison_section(question, chart);
        }
    }
}

PageContent *html_content_of_overview(const RunContext *run, const GPtrArray *rows,
                                      GHashTable *figures)
{
    const Plan *plan = run->plan;
    PageContent *page = page_for(run, overview_title(rows), g_strdup(""));
    page_content_lead(page, overview_tally(rows), false);
    PageSection *section = page_content_add(page, "overview");
    section->scenes = 1;
    section->words_first = true;
    overview_tabulate(rows, rows->len, section->tables);
    for (guint i = 0; i < plan->judging.baselines->len; i++) {
        page_section_option(section, "--baseline", plan->judging.baselines->pdata[i]);
    }
    for (guint i = 0; i < rows->len; i++) {
        const OverviewRow *row = rows->pdata[i];
        add_plot(section, (PagePlot){g_hash_table_lookup(figures, row), row->name,
                                     text_take(page->text, overview_details(row)),
                                     text_or(row->file, ""), .accepts = DEFAULT_KIND->accepts});
    }
    return page;
}
