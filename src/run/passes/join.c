#include "run/passes/join.h"

#include "run/passes/reporting.h"

/* Of Verdict. The row is for the overview and the annotations. */
static GArray *judge(const Plan *plan, const Answer *answer, OverviewRow *row)
{
    GArray *verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    if (plan->gates.forbid_leaks && plan->kind->joining->judge_leaks != NULL) {
        const Verdict verdict = plan->kind->joining->judge_leaks(answer, &plan->gates);
        g_array_append_val(verdicts, verdict);
    }
    const Judgement judgement = judgement_of(NULL, verdicts);
    overview_row_fill(row, &plan->gates, answer, &judgement, &(Standing){NULL, LACK_NONE, NULL});
    return verdicts;
}

/* It goes by the name of the program that was run, or else of the first input that could be read.
 */
static InputResult *join_digests(const RunContext *run, const InputResult *first,
                                 GPtrArray *digests)
{
    const Plan *plan = run->plan;
    const bool launched = first == NULL || plan_launches(plan);
    const char *command = launched ? plan->launch.command[0] : "";
    const char *input =
        launched ? command + bytes_directory_length(bytes_of(command)) : first->input;
    const char *base = launched ? input : first->base;
    InputResult *result = result_new(input, base, plan_name(plan, 0));
    GError *error = NULL;
    g_autoptr(Answer) answer = kind_join(plan->kind, digests, input, &plan->query, &error);
    if (answer == NULL) {
        messages_take_error(result->messages, result_name(result), &error);
        return result;
    }
    answer->name = plan_name(plan, 0);
    g_autoptr(GArray) charts = g_array_new(FALSE, FALSE, sizeof(Chart));
    g_autoptr(GArray) verdicts = judge(plan, answer, result->row);
    const Chart chart = {plan->kind, answer, judgement_of(NULL, verdicts)};
    g_array_append_val(charts, chart);
    Input nothing = {.file = input};
    report_charts(run, &(Question){plan, &plan->query, NULL, &nothing, answer->name, result},
                  charts);
    return result;
}

GPtrArray *join_inputs(const RunContext *run, GPtrArray *results)
{
    if (!plan_joins(run->plan)) {
        return g_ptr_array_ref(results);
    }
    g_autoptr(GPtrArray) digests = kind_digests_new(run->plan->kind);
    const InputResult *first = NULL;
    for (guint i = 0; i < results->len; i++) {
        InputResult *result = results->pdata[i];
        if (result->digest != NULL) {
            first = first != NULL ? first : result;
            g_ptr_array_add(digests, g_steal_pointer(&result->digest));
        }
    }
    GPtrArray *joined = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    if (first != NULL || run->plan->query.failure != NULL) {
        InputResult *result = join_digests(run, first, digests);
        messages_deliver(result->messages, run->observer);
        g_ptr_array_add(joined, result);
    }
    return joined;
}
