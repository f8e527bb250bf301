#include "run/answers.h"

static Answer *ask(const Question *question, const ChartKind *kind, GError **error)
{
    return kind_answer(kind, question->profile, question->file, question->query, error);
}

static Answer *ask_and_judge(const Question *question, GError **error)
{
    const Baseline *baseline = question->baseline;
    g_autoptr(Answer) answer = ask(question, CHART_KINDS[0], error);
    if (answer == NULL || (baseline != NULL && !answer_compare(answer, baseline->summary, error))) {
        return NULL;
    }
    if (baseline != NULL && !g_str_equal(baseline->summary->file, answer->file)) {
        warnings_copy(answer->warnings, baseline->warnings, NULL);
    }
    gates_judge(&question->plan->gates, answer);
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
    g_autoptr(Answer) judged = gates_any(&plan->gates) ? ask_and_judge(question, error) : NULL;
    Answer *answer = *error == NULL ? ask(question, plan->kind, error) : NULL;
    if (answer != NULL && judged != NULL) {
        answer_copy_verdicts(answer, judged);
    }
    return add_chart(charts, plan->kind, answer);
}

static bool add_charts(const Question *question, GArray *charts, GError **error)
{
    const Plan *plan = question->plan;
    const Samples *censuses = question->profile->censuses;
    if (!plan->kind->judged) {
        return add_unjudged_chart(question, charts, error);
    }
    const bool answered = add_chart(charts, plan->kind, ask_and_judge(question, error));
    if (!answered && (gates_any(&plan->gates) || question->baseline != NULL ||
                      samples_entry_count(censuses) > 0)) {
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
