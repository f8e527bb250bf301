#include "run/passes/html_content.h"

#include "analysis/gates/gates.h"
#include "analysis/stored/replay.h"
#include "analysis/words/caption.h"
#include "output/overview.h"
#include "output/page/page_data.h"
#include "output/prose.h"

enum { MAX_DETAILS = 10 }; /* the rest are in their charts */

static void add_option(PageSection *section, const char *name, const char *value)
{
    g_ptr_array_add(section->options, g_strdup(name));
    g_ptr_array_add(section->options, g_utf8_make_valid(value, -1));
}

static void add_chart_section(const Question *question, Chart chart)
{
    InputResult *result = question->result;
    PageSection *section = page_content_add(result->page, chart.kind->name);
    if (chart.kind != DEFAULT_KIND) {
        add_option(section, "--chart", chart.kind->name);
    }
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    chart.judgement.comparison = NULL; /* it has its own section */
    const guint before = result->page_drawings->len;
    drawings_add(result->page_drawings, chart, &question->plan->look, NULL);
    section->scenes = result->page_drawings->len - before;
}

static void add_comparison_section(const Question *question, Chart chart)
{
    InputResult *result = question->result;
    PageSection *section = page_content_add(result->page, "comparison");
    for (guint i = 0; i < question->plan->baselines->len; i++) {
        add_option(section, "--baseline", question->plan->baselines->pdata[i]);
    }
    tabulate_changes(chart.judgement.comparison, &chart.answer->notation, section->tables);
    const Drawing drawing = drawing_of(chart, &question->plan->look, result->baseline.sketch);
    g_array_append_val(result->page_drawings, drawing);
}

/* `tab` is the one that the page opens on. */
static void add_data(const Question *question, const Answer *answer, const char *tab)
{
    const Plan *plan = question->plan;
    const Input *input = question->input;
    const Profile *kept = input->profile != NULL ? input->profile : input->replay;
    g_autoptr(Profile) replay = kept == NULL ? replay_profile(answer) : NULL;
    g_autofree char *file = g_strconcat(
        answer->file[0] == '-' && answer->file[1] != '\0' ? "./" : "", answer->file, NULL);
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_add(command, (void *)"hp2chart");
    g_ptr_array_add(command, file);
    g_ptr_array_extend(command, plan->lasting_words, NULL, NULL);
    g_ptr_array_add(command, NULL);
    const Shown start = shown("tab=%s&style=%s", tab, STYLE_NAMES[plan->look.style]);
    question->result->page->data = page_data(
        &(PageSource){kept != NULL ? kept : replay, question->query, answer,
                      (const char *const *)command->pdata, start.text, input->profile == NULL});
}

static void add_words(PageContent *page, const Plan *plan, Chart chart)
{
    const Answer *answer = chart.answer;
    g_autofree char *program = caption_program(answer);
    g_autofree char *source = caption_source(answer);
    page->title = text_present(plan->look.title)
                      ? plan->look.title
                      : text_keep_printf(page->text, "%s: %s", program, answer->subject);
    page->refresh = plan->every;
    GString *footer = g_string_new(answer->file);
    text_join(footer, " · ", answer->origin.command);
    text_join(footer, " · ", source);
    page->footer = text_take(page->text, g_string_free(footer, FALSE));
    const Judgement *judgement = &chart.judgement;
    page_content_remark(page, comparison_verdict(judgement, &answer->notation),
                        judgement_outcome(judgement) == OUTCOME_FAILED);
    for (size_t i = 0; judgement->comparison == NULL && i < judgement->verdict_count; i++) {
        const Verdict *verdict = &judgement->verdicts[i];
        page_content_remark(page, verdict_line(verdict), verdict->outcome == OUTCOME_FAILED);
    }
    g_autoptr(Paragraphs) findings = chart_findings(chart);
    for (guint i = 0; i < findings->len; i++) {
        const Paragraph *finding = paragraph_at(findings, i);
        page_content_remark(page, g_strconcat(finding->lead, ": ", finding->text, NULL),
                            finding->alarming);
    }
    for (guint i = 0; i < answer->warnings->len; i++) {
        page_content_remark(page, warning_text_about(answer->warnings->pdata[i], answer->file),
                            false);
    }
    if (plan->query.include != NULL || plan->query.exclude != NULL ||
        answer->origin.rts_filter != NULL) {
        page_content_remark(page, caption_notes(answer), false);
    }
}

void html_content_of_input(const Question *question, Chart asked)
{
    question->result->page = page_content_new();
    add_words(question->result->page, question->plan, asked);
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
            add_data(question, chart.answer,
                     asked.judgement.comparison != NULL ? "comparison" : asked.kind->name);
        }
        if (chart.judgement.comparison != NULL) {
            add_comparison_section(question, chart);
        }
    }
}

PageContent *html_content_of_overview(const Plan *plan, const GPtrArray *rows, size_t charts)
{
    PageContent *page = page_content_new();
    page->title = text_or(plan->look.title, text_take(page->text, overview_title(rows)));
    page->refresh = plan->every;
    page_content_remark(page, overview_tally(rows), false);
    for (guint i = 0; i < rows->len; i++) {
        const OverviewRow *row = rows->pdata[i];
        g_autofree char *details = overview_details(row);
        page_content_remark(page,
                            row->verdict <= RUN_UNDECIDED && i < MAX_DETAILS
                                ? g_strconcat(row->name, ": ", details, NULL)
                                : NULL,
                            false);
    }
    PageSection *section = page_content_add(page, "overview");
    section->scenes = charts;
    section->tables_first = true;
    overview_tabulate(rows, rows->len, section->tables);
    return page;
}
