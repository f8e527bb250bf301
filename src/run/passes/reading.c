#include "run/passes/reading.h"

#include "profile/forget.h"
#include "run/files/hp2ps_aux.h"
#include "run/inputs/names.h"
#include "run/passes/answers.h"
#include "run/passes/reporting.h"
#include "run/workers.h"

#include <sys/stat.h>

typedef struct {
    const RunContext *run;
    const Baselines *baselines;
    GPtrArray *results;
    Input *followed;
    _Atomic uint64_t bytes_read;
} ReadingPass;

static Input *read_strictly(ReadingPass *pass, const char *path, GError **error)
{
    const Plan *plan = pass->run->plan;
    g_autoptr(Input) input = pass->followed != NULL
                                 ? g_steal_pointer(&pass->followed)
                                 : input_read(plan, path, &pass->bytes_read, error);
    if (input != NULL && input->failure != NULL) {
        g_propagate_error(error, g_steal_pointer(&input->failure));
        return NULL;
    }
    if (input != NULL && input->profile != NULL &&
        plan->query.last > 0) { /* so that outputs do not depend on when it was done before */
        profile_forget(input->profile, input->profile, plan->query.clock, plan->query.last);
    }
    const Warning *worst =
        input != NULL && input->profile != NULL ? warnings_worst(input->profile->warnings) : NULL;
    const InputState stored =
        input != NULL && input->stored != NULL ? input->stored->origin.state : STATE_COMPLETE;
    if (plan->gates.strict && (worst != NULL || stored != STATE_COMPLETE)) {
        g_autofree char *text = worst != NULL ? warning_text(worst) : g_strdup("record it again");
        error_set(error, ERROR_INPUT, "the log is %s, which --strict forbids: %s",
                  input_state_name(worst != NULL ? warning_state(worst) : stored), text);
        return NULL;
    }
    return g_steal_pointer(&input);
}

static void answer_input(const RunContext *run, const Question *question, GError **error)
{
    g_autoptr(GArray) charts = answer_question(question, error);
    if (charts != NULL) {
        report_charts(run, question, charts);
    }
}

static void read_input(void *context, size_t task, unsigned worker)
{
    (void)worker;
    ReadingPass *pass = context;
    const Plan *plan = pass->run->plan;
    InputResult *result = pass->results->pdata[task];
    Query query = plan->query;
    if (plan->read_aux && !g_str_equal(result->input, "-") && !hp2ps_read_aux(result, &query)) {
        return;
    }
    GError *error = NULL;
    g_autoptr(Input) input = read_strictly(pass, result->input, &error);
    const Question question = {plan, &query, pass->baselines, input, plan_name(plan, task), result};
    if (input != NULL && plan_joins(plan)) {
        result->digest = input_digest(input, plan->kind, &query, &error);
    } else if (input != NULL) {
        answer_input(pass->run, &question, &error);
    }
    g_clear_pointer(&result->baseline.comparison, comparison_free);
    if (error != NULL) {
        result->row->verdict = RUN_ERROR;
        result->row->error = text_keep(result->row->text, error->message);
        messages_take_error(result->messages, result_name(result), &error);
    }
}

static void deliver(void *context, size_t task)
{
    const ReadingPass *pass = context;
    messages_deliver(((InputResult *)pass->results->pdata[task])->messages, pass->run->observer);
}

GPtrArray *read_inputs(const RunContext *run, const Baselines *baselines, Input *followed)
{
    const GPtrArray *inputs = run->plan->inputs;
    ReadingPass pass = {run, baselines, g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                        followed, 0};
    WorkerPool pool = {.observer = run->observer,
                       .verb = "reading",
                       .task_count = inputs->len,
                       .threads = run->plan->jobs,
                       .context = &pass,
                       .work = read_input,
                       .finished = deliver,
                       .bytes_done = &pass.bytes_read};
    g_autoptr(GPtrArray) bases = names_for_bases(inputs);
    for (guint i = 0; i < inputs->len; i++) {
        struct stat file;
        pool.bytes_in_all += stat(inputs->pdata[i], &file) == 0 ? (uint64_t)file.st_size : 0;
        g_ptr_array_add(pass.results,
                        result_new(inputs->pdata[i], bases->pdata[i], plan_name(run->plan, i)));
    }
    pool_run(&pool);
    return pass.results;
}
