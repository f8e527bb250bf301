#include "run/passes/reporting.h"

#include "run/inputs/names.h"
#include "run/passes/drawings.h"
#include "run/passes/html_content.h"

/* Adds the answer's warnings as messages, except a baseline's, which were given on reading it. */
static void announce_warnings(GPtrArray *baselines, InputResult *result, const Answer *answer)
{
    for (guint i = 0; i < answer->warnings->len; i++) {
        const Warning *warning = answer->warnings->pdata[i];
        if (g_str_equal(warning->file, answer->file) ||
            !g_ptr_array_find_with_equal_func(baselines, warning->file, g_str_equal, NULL)) {
            messages_warn(result->messages,
                          g_str_equal(warning->file, answer->file) ? result->message_name
                                                                   : warning->file,
                          warning);
        }
    }
}

/* Adds a message for each gate that did not pass. Their severity decides the exit status. */
static void announce_verdict(InputResult *result)
{
    const OverviewRow *row = result->row;
    const Severity of_run = severity_of_verdict(row->verdict);
    for (guint i = 0; i < row->gates->len; i++) {
        const Verdict *verdict = &g_array_index(row->gates, Verdict, i);
        g_autofree char *text = verdict_line(verdict);
        if (verdict->outcome != OUTCOME_PASSED) {
            messages_add(result->messages,
                         outcome_is_red(verdict->outcome) ? of_run : SEVERITY_WARNING,
                         result->message_name, text);
        }
    }
    if (row->verdict == RUN_ERROR && row->error != NULL) {
        messages_add(result->messages, of_run, result->message_name, row->error);
    }
}

static void write_numbers(const RunContext *run, InputResult *result, const Chart *charts,
                          size_t count, const Target *target)
{
    const Plan *plan = run->plan;
    GString *out = g_string_new(NULL);
    const bool wanted = target->format->write_chart != NULL && run_writes(run, target);
    for (size_t i = 0; wanted && i < count; i++) {
        const Chart chart = charts[i];
        const char *name = chart.answer->name;
        if (target_gathers(plan, target) && plan_subjects(plan) > 1) {
            /* The program's name would not tell the runs apart, since they often share one. */
            chart.answer->name = result->row->name;
        }
        target->format->write_chart(out, chart, plan->pictures.look.title);
        chart.answer->name = name;
        if (!target_gathers(plan, target)) {
            g_autofree char *path =
                names_for_output(&plan->outputs, target, result->base,
                                 plan->charts.all_kinds ? chart.kind->name : NULL);
            write_output(run, path, out, target->format, result->messages);
            g_string_truncate(out, 0);
        }
    }
    g_ptr_array_add(result->sections, g_string_free(out, FALSE));
}

void report_in_words(const RunContext *run, InputResult *result, const Chart *charts, size_t count)
{
    const Plan *plan = run->plan;
    for (size_t i = 0; i < count; i++) {
        announce_warnings(plan->judging.baselines, result, charts[i].answer);
    }
    announce_verdict(result);
    if (run->query->table) {
        result->report = charts_report(charts, count);
    }
    if (result->report != NULL && plan->pictures.look.no_verdicts) {
        report_drop_verdicts(result->report);
    }
    for (guint i = 0; i < plan->outputs.targets->len; i++) {
        write_numbers(run, result, charts, count, target_at(plan->outputs.targets, i));
    }
}

void report_charts(const Question *question, const GArray *charts)
{
    const Plan *plan = question->run->plan;
    const Chart *first = &g_array_index(charts, Chart, 0);
    report_in_words(question->run, question->result, first, charts->len);
    for (guint i = 0; plan_draws(plan) && i < charts->len; i++) {
        const Drawing drawing = draw_chart(question, first[i]);
        g_array_append_val(question->result->drawings, drawing);
    }
    question->result->page_run = input_page_run(question->input, plan, question->query, *first);
    if (plan_explores(plan)) {
        html_content_of_input(question, *first);
    }
}

void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages)
{
    for (guint index = 0; index < run->plan->outputs.targets->len; index++) {
        const Target *target = target_at(run->plan->outputs.targets, index);
        g_autoptr(GString) all = g_string_new(NULL);
        for (guint i = 0; i < results->len; i++) {
            const GPtrArray *sections = ((const InputResult *)results->pdata[i])->sections;
            text_join(all, "\n", index < sections->len ? sections->pdata[index] : NULL);
        }
        if (all->len > 0) {
            write_output(run, target->path, all, target->format, messages);
        }
    }
}
