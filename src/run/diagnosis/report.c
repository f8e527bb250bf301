#include "run/diagnosis/report.h"

#include "kinds/diagnosis/diagnosis.h"
#include "run/passes/html_content.h"
#include "run/passes/pipeline.h"
#include "run/passes/reporting.h"

#include <string.h>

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

void report_keep_for_page(const RunContext *run, Inquiry *inquiry, const Input *input)
{
    Exhibit *exhibit = &g_array_index(inquiry->exhibits, Exhibit, inquiry->exhibits->len - 1);
    exhibit->records = input_page_run(input, run->plan, &exhibit->query,
                                      chart_unjudged(DEFAULT_KIND, exhibit->chart));
}

static const Exhibit *exhibit_of(const Inquiry *inquiry, const Answer *chart)
{
    guint index = 0;
    while (exhibit_at(inquiry, index)->chart != chart) {
        index++;
    }
    return exhibit_at(inquiry, index);
}

static void add_step_tab(InputResult *result, const Inquiry *inquiry, const Step *step, guint index)
{
    PageContent *page = result->page;
    const Chart chart = step->chart;
    const Exhibit *exhibit = exhibit_of(inquiry, chart.answer);
    PageSection *section =
        page_content_add(page, exhibit_tab((ExhibitLink){.number = index + 1}).text);
    section->label = text_keep_printf(page->text, "%u. %s", index + 1, step->question);
    section->scenes = 1;
    chart.kind->tabulate(chart.answer, chart.kind->columns, section->tables);
    section->first_table_redrawn = true;
    PagePlot plot = {
        chart.kind,
        g_array_index(result->page_drawings, Drawing, index).figure,
        .about =
            step->reason != chart.answer->headline ? text_keep(page->text, step->reason) : NULL,
        .file = chart.answer->origin.format != FORMAT_PROCESS ? chart.answer->file : NULL,
        .runs = {exhibit->records},
        .grouping = chart.answer->grouping};
    memcpy(plot.overlay, exhibit->query.overlay, sizeof plot.overlay);
    plot.overlay[GAUGE_RESIDENT] |= plot.file == NULL; /* the words on the peak give that size */
    page_content_plot(page, plot);
}

static void add_tree_tab(const RunContext *run, PageContent *page, const Answer *diagnosis,
                         const Sighting *sighting, const char *name)
{
    g_autoptr(Profile) profile = profile_new(FORMAT_PROCESS);
    profile->origin = diagnosis->origin;
    profile->origin.launch = (LaunchFacts){0};
    profile->holders = holders_copy(sighting->holders);
    Query query = query_default();
    query.decimal = run->query->decimal;
    g_autoptr(Answer) answer = kind_answer(SNAPSHOT_KIND, profile, diagnosis->file, &query, NULL);
    const Chart chart = chart_unjudged(SNAPSHOT_KIND, answer);
    PageSection *section = html_content_add_words(page, chart);
    section->name = text_keep(page->text, name);
    section->label =
        text_keep_printf(page->text, "holders at %s", show_seconds(sighting->seconds).text);
    html_content_plot_json(page, section, chart);
    page_content_plot(page, (PagePlot){.kind = SNAPSHOT_KIND});
}

/* Adds a tab for each snapshot that the findings lead to. */
static void add_tree_tabs(const RunContext *run, PageContent *page, const Answer *diagnosis,
                          const Sightings *sightings)
{
    const Paragraphs *findings = g_array_index(page->sections, PageSection, 0).findings;
    for (guint number = 1; number <= sightings->all->len; number++) {
        bool wanted = false;
        for (guint i = 0; i < findings->len; i++) {
            const ExhibitLink link = paragraph_at(findings, i)->exhibit;
            wanted |= link.of_snapshot && link.number == number;
        }
        if (wanted) {
            add_tree_tab(run, page, diagnosis, sighting_at(sightings, number - 1),
                         exhibit_tab((ExhibitLink){number, true, NULL}).text);
        }
    }
}

/* The diagnosis has the first tab, and each chart that shows its evidence another. */
static void fill_page(const RunContext *run, InputResult *result, const Inquiry *inquiry,
                      Chart chart, const GArray *steps)
{
    result->page = html_content_about(run, chart);
    PageSection *section = html_content_add_words(result->page, chart);
    section->words_first = true;
    page_content_lead(result->page, g_strdup(chart.answer->headline),
                      section->findings->len > 0 && paragraph_at(section->findings, 0)->alarming);
    draw_steps(result->page_drawings, steps, chart.answer->headline, &run->plan->pictures.look);
    for (guint i = 0; i < steps->len; i++) {
        add_step_tab(result, inquiry, &g_array_index(steps, Step, i), i);
    }
    if (inquiry->evidence.sightings != NULL) {
        add_tree_tabs(run, result->page, chart.answer, inquiry->evidence.sightings);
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
        fill_page(run, result, inquiry, chart, steps);
    }
    messages_deliver(result->messages, run->observer);
    publish_results(run, NULL, results);
}
