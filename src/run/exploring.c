#include "run/exploring.h"

#include "analysis/caption.h"
#include "analysis/findings.h"
#include "analysis/page_data.h"
#include "analysis/replay.h"
#include "output/overview.h"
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
    if (!chart.kind->judged) {
        add_option(section, "--chart", chart.kind->name);
    }
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    Comparison *comparison =
        g_steal_pointer(&chart.answer->comparison); /* it has its own section */
    const Drawing drawing = drawing_of(chart, &question->plan->look, NULL);
    chart.answer->comparison = comparison;
    g_array_append_val(result->page_drawings, drawing);
}

static void add_comparison_section(const Question *question, Chart chart)
{
    InputResult *result = question->result;
    PageSection *section = page_content_add(result->page, "comparison");
    for (guint i = 0; i < question->plan->baselines->len; i++) {
        add_option(section, "--baseline", question->plan->baselines->pdata[i]);
    }
    tabulate_changes(chart.answer->comparison, &chart.answer->notation, section->tables);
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
    page_content_remark(page, comparison_verdict(answer), answer_outcome(answer) == OUTCOME_FAILED);
    for (guint i = 0; answer->comparison == NULL && i < answer->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(answer->verdicts, Verdict, i);
        page_content_remark(page, verdict_line(verdict), verdict->outcome == OUTCOME_FAILED);
    }
    if (chart.kind->judged && !plan->gates.forbid_leaks) {
        g_autofree char *finding = findings_verdict(answer);
        page_content_remark(page, g_strconcat("Leak check: ", finding, NULL), false);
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

void explore_input(const Question *question, Chart asked)
{
    question->result->page = page_content_new();
    add_words(question->result->page, question->plan, asked);
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        g_autoptr(Answer) other = *kind != asked.kind && question->input->profile != NULL
                                      ? input_answer(question->input, *kind, question->query, NULL)
                                      : NULL;
        const Chart chart = {*kind, *kind == asked.kind ? asked.answer : other};
        if (chart.answer == NULL) {
            continue;
        }
        add_chart_section(question, chart);
        if ((*kind)->judged) {
            add_data(question, chart.answer,
                     asked.answer->comparison != NULL ? "comparison" : asked.kind->name);
        }
        if (chart.answer->comparison != NULL) {
            add_comparison_section(question, chart);
        }
    }
}

PageContent *explore_overview(const Plan *plan, const GPtrArray *rows, size_t charts)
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
