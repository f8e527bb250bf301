#include "run/diagnosis/report.h"

#include "kinds/diagnosis/diagnosis.h"
#include "run/passes/html_content.h"
#include "run/passes/pipeline.h"
#include "run/passes/reporting.h"

/* Each step is drawn as the chart of its log, under the words of the step. */
static void draw_steps(GArray *drawings, const GArray *steps, const char *verdict, const Look *look)
{
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = &g_array_index(steps, Step, i);
        Sketch *sketch = chart_sketch(step->chart, look, 1);
        Caption *caption = &sketch->caption;
        caption->title = text_keep_printf(sketch->text, "%s (%s)", caption->title, step->question);
        caption->headline = text_keep(sketch->text, step->reason);
        caption->verdict = i == 0 ? text_keep(sketch->text, verdict) : NULL;
        const Drawing drawing = {step->chart.kind, sketch, figure_new(sketch, NULL)};
        g_array_append_val(drawings, drawing);
    }
}

static void add_step_tab(InputResult *result, const Step *step, guint index)
{
    PageContent *page = result->page;
    const Chart chart = step->chart;
    PageSection *section = page_content_add(page, shown("step-%u", index + 1).text);
    section->label = text_keep_printf(page->text, "%u. %s", index + 1, step->question);
    section->scenes = 1;
    if (chart.answer->grouping != GROUP_NONE) {
        page_section_option(section, "--group-by", GROUPING_NAMES[chart.answer->grouping]);
    }
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    const PagePlot plot = {g_array_index(result->page_drawings, Drawing, index).figure,
                           .file = text_keep(page->text, chart.answer->file),
                           .accepts = chart.kind->accepts};
    g_array_append_val(section->plots, plot);
}

/* The diagnosis has the first tab, and each of its steps another. */
static void fill_page(const RunContext *run, InputResult *result, Chart chart, const GArray *steps)
{
    result->page = html_content_about(run, run->query, chart);
    PageSection *section = html_content_add_words(result->page, chart);
    section->words_first = true;
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    page_content_lead(result->page, g_strdup(chart.answer->headline),
                      section->findings->len > 0 && paragraph_at(section->findings, 0)->alarming);
    draw_steps(result->page_drawings, steps, chart.answer->headline, &run->plan->pictures.look);
    for (guint i = 0; i < steps->len; i++) {
        add_step_tab(result, &g_array_index(steps, Step, i), i);
    }
}

/* Applies the leak gate, and fills `row` for overviews. The result borrows from `row`. */
static Judgement judge(const Gates *gates, const Answer *answer, OverviewRow *row)
{
    g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    if (gates->forbid_leaks) {
        const Verdict verdict = diagnosis_judge(answer, gates);
        g_array_append_val(verdicts, verdict);
    }
    const Judgement judgement = judgement_of(NULL, verdicts);
    overview_row_fill(row, gates, answer, &judgement, &(Standing){NULL, LACK_NONE, NULL});
    return judgement_of(NULL, row->gates);
}

void report_diagnosis(const RunContext *run, const Inquiry *inquiry, const char *name,
                      const char *base)
{
    const Plan *plan = run->plan;
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    g_autoptr(Answer) answer = diagnosis_answer(inquiry, name, run->query);
    g_autoptr(GArray) steps = diagnosis_steps(answer);
    answer->name = inputs_name(&plan->inputs, 0);
    InputResult *result = result_new(name, base, answer->name);
    g_ptr_array_add(results, result);
    const Chart chart = {DIAGNOSIS_KIND, answer, judge(&plan->judging.gates, answer, result->row)};
    report_in_words(run, result, &chart, 1);
    if (plan_draws(plan)) {
        draw_steps(result->drawings, steps, answer->headline, &plan->pictures.look);
    }
    if (plan_explores(plan)) {
        fill_page(run, result, chart, steps);
    }
    messages_deliver(result->messages, run->observer);
    publish_results(run, NULL, results);
}
