#include "run/answers.h"

#include "analysis/summarise.h"

static Answer *ask(const Question *question, const ChartKind *kind, GError **error)
{
    Answer *answer = input_answer(question->input, kind, question->query, error);
    if (answer != NULL) {
        answer->name =
            question->plan->overviews->len > 0 ? question->result->row->name : question->name;
    }
    return answer;
}

static Answer *ask_and_judge(const Question *question, GError **error)
{
    const Plan *plan = question->plan;
    InputResult *result = question->result;
    const char *const names[] = {result->name, result->base, result->stem, NULL};
    g_autoptr(Answer) answer = ask(question, CHART_KINDS[0], error);
    if (answer == NULL ||
        (plan->baselines->len > 0 &&
         !baseline_compare(&result->baseline, question->baselines, names, answer, error))) {
        return NULL;
    }
    gates_judge(&plan->gates, answer);
    overview_row_fill(result->row, answer, plan->baselines->len > 0 && answer->comparison == NULL);
    if (plan->history_file != NULL) {
        g_autoptr(RunSummary) summary = answer_summary(answer);
        history_append_line(result->history_line, plan->label, result->row->name, summary,
                            run_verdict_name(result->row->verdict));
    }
    return g_steal_pointer(&answer);
}

/* Takes over `answer`. Returns whether there was one. */
static bool add_chart(GArray *charts, const ChartKind *kind, Answer *answer)
{
    if (answer != NULL) {
        g_array_append_vals(charts, &(Chart){kind, answer}, 1);
    }
    return answer != NULL;
}

/* *error, which says how to get a census, becomes a warning on the chart that stands in. */
static bool add_stand_in(const Question *question, GArray *charts, GError **error)
{
    for (const ChartKind *const *kind = CHART_KINDS; *kind != NULL; kind++) {
        Answer *answer = (*kind)->stands_in ? ask(question, *kind, NULL) : NULL;
        if (add_chart(charts, *kind, answer)) {
            answer_warn(answer, WARNING_OTHER_CHART, DETAILS((*kind)->name, (*error)->message));
            plan_warn_of_ignored(question->plan, *kind, answer->file, answer->warnings);
            g_clear_error(error);
            return true;
        }
    }
    return false;
}

/* Adds the charts, other than the judged one, that the log has data for. */
static bool add_other_charts(const Question *question, GArray *charts, GError **error)
{
    for (const ChartKind *const *kind = CHART_KINDS + 1; *kind != NULL; kind++) {
        g_autoptr(GError) problem = NULL;
        if (!add_chart(charts, *kind, ask(question, *kind, &problem)) &&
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

/* It carries the verdicts on the judged chart, which is not drawn. */
static bool add_unjudged_chart(const Question *question, GArray *charts, GError **error)
{
    const Plan *plan = question->plan;
    g_autoptr(Answer) judged = plan_judges(plan) ? ask_and_judge(question, error) : NULL;
    Answer *answer = *error == NULL ? ask(question, plan->kind, error) : NULL;
    if (answer != NULL && judged != NULL) {
        answer_copy_verdicts(answer, judged);
    }
    return add_chart(charts, plan->kind, answer);
}

static bool add_charts(const Question *question, GArray *charts, GError **error)
{
    const Plan *plan = question->plan;
    const Input *input = question->input;
    for (const ChartKind *const *kind = CHART_KINDS;
         input->history != NULL && !plan->kind_chosen && !plan_judges(plan) && *kind != NULL;
         kind++) {
        if ((*kind)->answer_history != NULL) {
            return add_chart(charts, *kind, ask(question, *kind, error));
        }
    }
    if (input->stored != NULL && !input->stored_kind->judged && !plan->kind_chosen &&
        !plan_judges(plan)) {
        return add_chart(charts, input->stored_kind, ask(question, input->stored_kind, error));
    }
    const Samples *censuses = input->profile != NULL ? input->profile->censuses : NULL;
    if (!plan->kind->judged) {
        return add_unjudged_chart(question, charts, error);
    }
    const bool answered = add_chart(charts, plan->kind, ask_and_judge(question, error));
    if (!answered && (plan_judges(plan) || censuses == NULL || samples_entry_count(censuses) > 0)) {
        return false; /* no other chart can stand in */
    }
    if (plan->all_kinds) {
        return add_other_charts(question, charts, error);
    }
    return answered || (!plan->kind_chosen && samples_row_count(censuses) == 0 &&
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
