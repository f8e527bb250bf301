#include "run/passes/answers.h"

#include "analysis/compare/summarise.h"
#include "analysis/gates/gates.h"

static Chart named(const Question *question, Chart chart)
{
    if (chart.answer != NULL) {
        chart.answer->name = question->run->plan->outputs.overviews->len > 0
                                 ? question->result->row->name
                                 : question->name;
    }
    return chart;
}

static HistoryEntry entry_of(const Gates *gates, RunVerdict verdict)
{
    if (gates->accept && verdict != RUN_ERROR) {
        return ENTRY_ACCEPTED;
    }
    return gates_any(gates) ? ENTRY_GATED : ENTRY_UNGATED;
}

/* Fills the result's row, and its line of history. */
static void judge(const JudgingPlan *judging, Answer *answer, InputResult *result)
{
    const Baseline *baseline = &result->baseline;
    const Standing standing = {baseline->comparison, baseline->lack, baseline->why};
    g_autoptr(GArray) verdicts = gates_judge(&judging->gates, answer, &standing);
    const Judgement judgement = judgement_of(baseline->comparison, verdicts);
    overview_row_fill(result->row, &judging->gates, answer, &judgement, &standing);
    if (judging->history_file != NULL) {
        g_autoptr(RunSummary) summary = answer_summary(answer);
        history_append_line(result->history_line, judging->label, result->row->name, summary,
                            run_verdict_name(result->row->verdict),
                            entry_of(&judging->gates, result->row->verdict));
    }
}

static void warn_of_lack(const InputResult *result, Answer *answer)
{
    if (result->row->verdict != RUN_ERROR && result->row->error != NULL) {
        answer_warn(answer, WARNING_NOT_COMPARED, DETAILS(result->row->error));
    }
}

/* Answers the query, and compares and judges the run. On failure, the chart has no answer. */
static Chart ask_and_judge(const Question *question, GError **error)
{
    const Plan *plan = question->run->plan;
    InputResult *result = question->result;
    const char *const names[] = {result->name, result->base, result->stem, NULL};
    const Chart chart =
        named(question, input_measured(question->input, plan, question->query, error));
    g_autoptr(Answer) answer = chart.answer;
    const bool compares = plan->judging.baselines->len > 0 || plan->judging.gates.require_baseline;
    if (answer == NULL || (compares && !baseline_compare(&result->baseline, question->baselines,
                                                         result->input, names, answer, error))) {
        return (Chart){0};
    }
    if (plan_launches(plan) && answer->growth_check == GROWTH_TOO_FEW && !answer->origin.paced &&
        answer->origin.format != FORMAT_PROCESS && !plan->watch.follow && !answer->windowed) {
        answer_warn(answer, WARNING_FEW_CENSUSES,
                    DETAILS(show_counted(answer->count, "census", "censuses").text));
    }
    Comparison *comparison = result->baseline.comparison;
    judge(&plan->judging, answer, result);
    warn_of_lack(result, answer);
    if (comparison != NULL) {
        comparison->of_runtime = !chart.kind->is_gated || !plan->charts.kind->is_gated;
    }
    return (Chart){chart.kind, g_steal_pointer(&answer),
                   judgement_of(comparison, result->row->gates)};
}

/* Adds the chart if it has an answer, which `charts` takes over. Returns whether it did. */
static bool add_chart(GArray *charts, Chart chart)
{
    if (chart.answer != NULL) {
        g_array_append_val(charts, chart);
    }
    return chart.answer != NULL;
}

static Chart ask_only(const Question *question, const ChartKind *kind, GError **error)
{
    return named(question,
                 chart_unjudged(kind, input_answer(question->input, kind, question->query, error)));
}

/* Adds the STAND_IN_KIND chart for a log without censuses, and returns whether it could. *error,
 * which says how to get a census, then becomes a warning on that chart. */
static bool add_stand_in(const Question *question, GArray *charts, GError **error)
{
    const Chart chart = ask_only(question, STAND_IN_KIND, NULL);
    if (chart.answer != NULL) {
        answer_warn(chart.answer, WARNING_OTHER_CHART,
                    DETAILS(chart.kind->name, (*error)->message));
        charts_warn_of_ignored(&question->run->plan->charts, chart.kind, chart.answer->file,
                               chart.answer->warnings);
        g_clear_error(error);
    }
    return add_chart(charts, chart);
}

/* Adds the charts, other than the plan's own, that the log has data for. */
static bool add_other_charts(const Question *question, GArray *charts, GError **error)
{
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        g_autoptr(GError) problem = NULL;
        const bool has = charts->len > 0 && g_array_index(charts, Chart, 0).kind == *kind;
        if (*kind != question->run->plan->charts.kind && !has && kind_suits_report(*kind) &&
            !add_chart(charts, ask_only(question, *kind, &problem)) &&
            !error_is(problem, ERROR_NO_DATA)) {
            g_clear_error(error);
            g_propagate_error(error, g_steal_pointer(&problem));
            return false;
        }
    }
    if (charts->len > 0) {
        g_clear_error(error);
    }
    return charts->len > 0;
}

/* Adds the plan's chart, with the run's verdicts, which may come from another kind of chart. */
static bool add_chart_with_verdicts(const Question *question, GArray *charts, GError **error)
{
    const Plan *plan = question->run->plan;
    const Chart judged = plan_judges(plan) ? ask_and_judge(question, error) : (Chart){0};
    if (judged.kind == plan->charts.kind) {
        return add_chart(charts, judged);
    }
    Chart chart = *error == NULL ? ask_only(question, plan->charts.kind, error) : (Chart){0};
    chart.judgement = judged.judgement;
    if (judged.answer != NULL && chart.answer != NULL) {
        warn_of_lack(question->result, chart.answer);
    }
    if (judged.answer != NULL) {
        answer_free(judged.answer);
    }
    return add_chart(charts, chart);
}

/* Adds the chart of `kind`, compared with baselines->earlier by the kind's own set_against. */
static bool add_chart_against_earlier(const Question *question, const ChartKind *kind,
                                      GArray *charts, GError **error)
{
    const Chart earlier = question->baselines->earlier;
    if (earlier.kind != kind || question->run->plan->judging.baselines->len > 1) {
        return error_set(error, ERROR_INPUT,
                         "a snapshot can only be compared with one other snapshot; write the "
                         "baseline with hp2chart --pid PID -o baseline.json");
    }
    if (plan_gates_or_records(question->run->plan)) {
        return error_set(error, ERROR_INPUT,
                         "JSON from --chart holders cannot be the baseline for a gate, an overview "
                         "or a history; for those, write the baseline with --chart heap");
    }
    const Chart chart = ask_only(question, kind, error);
    if (chart.answer != NULL) {
        kind->set_against(chart.answer, earlier.answer);
    }
    return add_chart(charts, chart);
}

static bool add_charts(const Question *question, GArray *charts, GError **error)
{
    const Plan *plan = question->run->plan;
    const Input *input = question->input;
    const ChartKind *own = input_own_kind(input);
    const ChartKind *asked = own != NULL && !plan->charts.kind_chosen ? own : plan->charts.kind;
    if (question->baselines->earlier.kind != NULL ||
        (asked->set_against != NULL && plan->judging.baselines->len > 0 &&
         !plan_gates_or_records(plan))) {
        return add_chart_against_earlier(question, asked, charts, error);
    }
    if (own != NULL && !plan->charts.kind_chosen && !plan_judges(plan)) {
        const Chart chart = ask_only(question, own, error);
        if (chart.answer != NULL && own != plan->charts.kind) {
            charts_warn_of_ignored(&plan->charts, own, chart.answer->file, chart.answer->warnings);
        }
        return add_chart(charts, chart);
    }
    if (!plan->charts.kind->is_gated) {
        return add_chart_with_verdicts(question, charts, error);
    }
    const Samples *censuses = input->profile != NULL ? input->profile->censuses : NULL;
    const bool answered = add_chart(charts, ask_and_judge(question, error));
    if (!answered && (plan_judges(plan) || censuses == NULL || samples_entry_count(censuses) > 0)) {
        return false; /* no other chart can stand in */
    }
    if (plan->charts.all_kinds) {
        return add_other_charts(question, charts, error);
    }
    return answered || (!plan->charts.kind_chosen && samples_row_count(censuses) == 0 &&
                        add_stand_in(question, charts, error));
}

static void clear_chart(void *chart)
{
    answer_free(((Chart *)chart)->answer);
}

GArray *answer_question(const Question *question, GError **error)
{
    g_autoptr(GArray) charts = g_array_new(FALSE, FALSE, sizeof(Chart));
    g_array_set_clear_func(charts, clear_chart);
    return add_charts(question, charts, error) ? g_steal_pointer(&charts) : NULL;
}
