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
    Input *given;
    _Atomic uint64_t bytes_read;
} ReadingPass;

static bool check_whole(const Input *input, GError **error)
{
    const Warning *worst = input->profile != NULL ? warnings_worst(input->profile->warnings) : NULL;
    const InputState stored = input->stored != NULL ? input->stored->origin.state : STATE_COMPLETE;
    if (worst == NULL && stored == STATE_COMPLETE) {
        return true;
    }
    g_autofree char *text = worst != NULL ? warning_text(worst) : g_strdup("record it again");
    return error_set(error, ERROR_INPUT, "the log is %s, which --strict forbids: %s",
                     input_state_name(worst != NULL ? warning_state(worst) : stored), text);
}

bool input_prepare(Input *input, const RunContext *run, GError **error)
{
    if (input->failure != NULL) {
        g_propagate_error(error, g_steal_pointer(&input->failure));
        return false;
    }
    /* Apply --last here too, so outputs do not depend on when a follower dropped censuses. */
    if (input->profile != NULL && run->query->last > 0) {
        profile_forget(input->profile, input->profile, run->query->clock, run->query->last);
    }
    return !run_gates(run).strict || check_whole(input, error);
}

static void read_input(void *context, size_t task, unsigned worker G_GNUC_UNUSED)
{
    ReadingPass *pass = context;
    const Plan *plan = pass->run->plan;
    InputResult *result = pass->results->pdata[task];
    Query query = *pass->run->query;
    if (plan->inputs.read_aux && !g_str_equal(result->input, "-") &&
        !hp2ps_read_aux(result, &query)) {
        return;
    }
    GError *error = NULL;
    g_autoptr(Input) input = pass->given;
    if (input == NULL) {
        input = input_read(plan_reading(plan, &query), result->input, &pass->bytes_read, &error);
    }
    if (input != NULL && input_prepare(input, pass->run, &error)) {
        const Question question = {
            pass->run, &query, pass->baselines, input, inputs_name(&plan->inputs, task), result};
        g_autoptr(GArray) charts = answer_question(&question, &error);
        if (charts != NULL) {
            report_charts(&question, charts);
        }
    }
    g_clear_pointer(&result->baseline.comparison, comparison_free);
    if (error != NULL) {
        result->row->verdict = RUN_ERROR;
        result->row->error = text_keep(result->row->text, error->message);
        messages_take_error(result->messages, result->message_name, &error);
    }
}

GPtrArray *read_inputs(const RunContext *run, const Baselines *baselines, Input *given)
{
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, given != NULL ? (void *)given->file : NULL);
    const GPtrArray *inputs = given != NULL ? only : run->plan->inputs.paths;
    ReadingPass pass = {run, baselines, g_ptr_array_new_with_free_func((GDestroyNotify)result_free),
                        given, 0};
    WorkerPool pool = {.observer = run->observer,
                       .verb = "reading",
                       .results = pass.results,
                       .threads = run->plan->jobs,
                       .context = &pass,
                       .work = read_input,
                       .bytes_done = &pass.bytes_read};
    g_autoptr(GPtrArray) bases = names_for_bases(inputs);
    for (guint i = 0; i < inputs->len; i++) {
        struct stat file;
        pool.bytes_in_all += stat(inputs->pdata[i], &file) == 0 ? (uint64_t)file.st_size : 0;
        g_ptr_array_add(pass.results, result_new(inputs->pdata[i], bases->pdata[i],
                                                 inputs_name(&run->plan->inputs, i)));
    }
    pool_run(&pool);
    return pass.results;
}
