#include "run/passes/html_content.h"

#include "analysis/gates/gates.h"
#include "analysis/words/caption.h"
#include "output/json.h"
#include "output/overview.h"
#include "output/prose.h"
#include "run/passes/drawings.h"

#include <string.h>

/* A plot that cannot be worked out anew has enough columns of time to zoom into, and a table that
 * cannot lists many bands. */
enum { PLOT_COLUMNS = 1500, LISTED_BANDS = 500 };

static const char WHOLE_RUN[] = "Whole run";

/* NULL if no command could read the chart's input again. */
static const char *file_to_reread(const Input *input, const Answer *answer)
{
    const bool snapshots = input->profile != NULL && answer->origin.format == FORMAT_PROCESS;
    return snapshots || g_str_equal(answer->file, "-") ? NULL : answer->file;
}

static PagePlot plot_of(const Query *query, const ChartKind *kind, const Figure *figure,
                        const char *file)
{
    PagePlot plot = {kind, figure, .file = file, .grouping = query->grouping};
    if ((kind->accepts & SCOPE_OVERLAY) != 0) {
        memcpy(plot.overlay, query->overlay, sizeof plot.overlay);
    }
    return plot;
}

/* Gives the plot of a result's figure its runs: the baseline's panel, if it has one, is first. */
static void add_runs(PagePlot *plot, const Plan *plan, const InputResult *result)
{
    const guint subject = plot->figure->panels->len - 1;
    plot->runs[subject] = result->page_run;
    if (subject > 0 && result->page_run != NULL) {
        plot->runs[0] = result->baseline.page_run;
    }
    plot->baselines = result->row->compared ? plan->judging.baselines : NULL;
}

static const Figure *add_scene(const Question *question, PageSection *section, Chart chart)
{
    const Drawing drawing = draw_chart(question, chart);
    g_array_append_val(question->result->page_drawings, drawing);
    section->scenes++;
    return drawing.figure;
}

/* Answers for the whole run and all its bands, since a reader can undo the author's window and what
 * the author hid. A grouping that the kind does not have is left out. */
static Answer *answer_whole(const Question *question, const ChartKind *kind, GError **error)
{
    Query query = *question->query;
    query.from = query.to = NULL;
    query.hidden = query.isolated = query.notes = NULL;
    query.skip = 0;
    if (kind->needs_seconds && query.clock == CLOCK_ALLOCATION) {
        query.clock = CLOCK_PROGRAM;
    }
    Answer *answer =
        query.grouping != GROUP_NONE ? input_answer(question->input, kind, &query, NULL) : NULL;
    query.grouping = GROUP_NONE;
    return answer != NULL ? answer : input_answer(question->input, kind, &query, error);
}

/* The sketch gives the script its names and colours, and its values too if there is no run. */
static const Figure *add_series(const Question *question, Chart chart)
{
    Look look = question->run->plan->pictures.look;
    look.limit.x = 0;
    Sketch *sketch = chart_sketch_at(chart_unjudged(chart.kind, chart.answer), &look, PLOT_COLUMNS);
    const Drawing drawing = {chart.kind, sketch, figure_new(sketch, NULL)};
    g_array_append_val(question->result->page_series, drawing);
    return drawing.figure;
}

PageSection *html_content_add_words(PageContent *page, Chart chart)
{
    PageSection *section = page_content_add(page, chart.kind->name);
    g_array_unref(section->findings);
    section->findings = chart_findings(chart);
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    return section;
}

void html_content_plot_json(PageContent *page, PageSection *section, Chart chart)
{
    GString *json = g_string_new(NULL);
    write_json(json, chart, NULL);
    section->json = text_take(page->text, g_string_free(json, FALSE));
}

/* Says which part of the run the answer's figures are of. */
static const char *scope_of(PageContent *page, const Answer *answer)
{
    return text_present(answer->selection)
               ? text_keep_printf(page->text, "%s, with %s",
                                  answer->windowed ? "A part of the run" : WHOLE_RUN,
                                  answer->selection)
               : WHOLE_RUN;
}

/* `shown` is drawn where scripts are off, and `whole` has the words. */
static void add_chart_section(const Question *question, Chart shown, Chart whole)
{
    InputResult *result = question->result;
    PageSection *section = html_content_add_words(result->page, whole);
    shown.judgement.comparison = NULL; /* the comparison has its own section */
    add_scene(question, section, shown);
    PagePlot plot =
        plot_of(question->query, whole.kind, NULL, file_to_reread(question->input, whole.answer));
    const bool has_run = result->page_run != NULL && !whole.kind->of_snapshot;
    const bool is_series =
        g_array_index(result->page_drawings, Drawing, result->page_drawings->len - 1)
            .sketch->drawing == NULL;
    if (has_run || is_series) {
        plot.figure = add_series(question, whole);
        plot.runs[0] = result->page_run;
        section->first_table_redrawn = has_run;
        section->scope = scope_of(result->page, whole.answer);
    } else {
        html_content_plot_json(result->page, section, shown);
        plot.baselines = whole.kind->of_snapshot ? question->run->plan->judging.baselines : NULL;
    }
    page_content_plot(result->page, plot);
}

static void add_comparison_section(const Question *question, Chart chart)
{
    InputResult *result = question->result;
    PageSection *section = page_content_add(result->page, "comparison");
    tabulate_changes(chart.judgement.comparison, &chart.answer->notation, LISTED_BANDS,
                     section->tables);
    PagePlot plot = plot_of(question->query, chart.kind, add_scene(question, section, chart),
                            file_to_reread(question->input, chart.answer));
    add_runs(&plot, question->run->plan, result);
    section->first_table_redrawn = plot.runs[0] != NULL && plot.runs[1] != NULL;
    section->scope = scope_of(result->page, chart.answer);
    page_content_plot(result->page, plot);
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
    page->theme = pictures->theme_chosen ? look->theme : THEME_AUTO;
    if (page->theme == THEME_PRINT) {
        page->theme = THEME_LIGHT;
    }
    page->kind = DEFAULT_KIND;
    page->query = run->query;
    page->options = pictures->lasting_options;
    page->colour_rules = pictures->colour_rules;
    page->refresh = run->stage == STAGE_FINAL ? 0 : run->plan->watch.every;
    return page;
}

static const char *ending_of(const Origin *origin)
{
    static const char *const ENDINGS[FINISH_COUNT] = {
        [FINISH_NORMAL] = "The program has ended",
        [FINISH_TIME_LIMIT] = "The program was stopped at its time limit",
        [FINISH_INTERRUPTED] = "The program was interrupted",
        [FINISH_FAILED] = "The program failed or was killed",
        [FINISH_DISK_FULL] = "The disk is full, so the log is cut short"};
    if (origin->launch.finish != FINISH_UNKNOWN) {
        return ENDINGS[origin->launch.finish];
    }
    return origin->state == STATE_COMPLETE && origin->format != FORMAT_PROCESS
               ? ENDINGS[FINISH_NORMAL]
               : "The program is no longer followed: either it or hp2chart has stopped";
}

PageContent *html_content_about(const RunContext *run, Chart chart)
{
    const Answer *answer = chart.answer;
    PageContent *page = page_for(
        run, kind_suits_report(chart.kind) ? caption_program(answer) : caption_title(answer, NULL),
        caption_origin(answer));
    const Judgement *judgement = &chart.judgement;
    page_content_lead(page, comparison_verdict(judgement, &answer->notation),
                      outcome_is_red(judgement_outcome(judgement)));
    for (size_t i = 0; judgement->comparison == NULL && i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        page_content_lead(page, verdict_line(verdict), outcome_is_red(verdict->outcome));
    }
    page->scope = page->leads->len > 0 ? scope_of(page, answer) : NULL;
    for (guint i = 0; i < answer->warnings->len; i++) {
        const Warning *warning = answer->warnings->pdata[i];
        if (warning->code != WARNING_OTHER_CHART) { /* the page says why a chart is missing */
            page_content_lead(page, warning_text_about(warning, answer->file), false);
        }
    }
    for (guint i = 0; i < answer->notes->len; i++) {
        const Note note = g_array_index(answer->notes, Note, i);
        if (note.code == NOTE_INCLUDED || note.code == NOTE_EXCLUDED ||
            note.code == NOTE_RUNTIME_FILTER) {
            page_content_lead(page, note_text(note), false);
        }
    }
    page->ending = ending_of(&answer->origin);
    page->kind = chart.kind->basis == BASIS_EVIDENCE ? DEFAULT_KIND : chart.kind;
    page->first_tab = judgement->comparison != NULL ? "comparison" : chart.kind->name;
    page->subtitle = chart.kind->basis != BASIS_LOG ? run->plan->pictures.look.subtitle : NULL;
    return page;
}

/* Adds the tab of a kind that a log may have data for, or says why it has none. */
static void add_kind_of_log(const Question *question, const ChartKind *kind, Chart asked)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Answer) answer = answer_whole(question, kind, &error);
    if (answer == NULL) {
        paragraphs_add(question->result->page->missing, kind->name, g_strdup(error->message),
                       false);
        return;
    }
    answer->name = asked.answer->name;
    const Chart whole = chart_unjudged(kind, answer);
    add_chart_section(question, kind == asked.kind ? asked : whole, whole);
}

void html_content_of_input(const Question *question, Chart asked)
{
    question->result->page = html_content_about(question->run, asked);
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        const bool as_asked = *kind == asked.kind && (*kind)->of_snapshot;
        if (kind_suits_report(*kind) && question->input->profile != NULL && !as_asked) {
            add_kind_of_log(question, *kind, asked);
        } else if (*kind == asked.kind) {
            add_chart_section(question, asked, asked);
        }
        if (*kind == asked.kind && asked.judgement.comparison != NULL) {
            add_comparison_section(question, asked);
        }
    }
}

static PagePlot plot_of_row(const RunContext *run, const OverviewRow *row, const GPtrArray *results)
{
    for (guint i = 0; i < results->len; i++) {
        const InputResult *result = results->pdata[i];
        if (result->row == row && result->drawings->len > 0 &&
            result_drawing(result, 0)->sketch->drawing == NULL) {
            const Drawing *drawing = result_drawing(result, 0);
            PagePlot plot = plot_of(run->query, drawing->kind, drawing->figure, row->file);
            add_runs(&plot, run->plan, result);
            return plot;
        }
    }
    return (PagePlot){.kind = DEFAULT_KIND};
}

PageContent *html_content_of_overview(const RunContext *run, const GPtrArray *rows,
                                      const GPtrArray *results)
{
    PageContent *page = page_for(run, overview_title(rows), g_strdup(""));
    page->subtitle = run->plan->pictures.look.subtitle;
    page->first_tab = "overview";
    page_content_lead(page, overview_tally(rows), false);
    PageSection *section = page_content_add(page, "overview");
    section->scenes = 1;
    section->words_first = true;
    overview_tabulate(rows, rows->len, section->tables);
    for (guint i = 0; i < rows->len; i++) {
        const OverviewRow *row = rows->pdata[i];
        PagePlot plot = plot_of_row(run, row, results);
        plot.name = row->name;
        plot.about = text_take(page->text, overview_details(row));
        page_content_plot(page, plot);
    }
    return page;
}
