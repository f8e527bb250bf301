#include "run/reading.h"

#include "profile/forget.h"
#include "run/answers.h"
#include "run/exploring.h"
#include "run/hp2ps.h"
#include "run/names.h"
#include "run/workers.h"

#include <sys/stat.h>

enum { GRID_SPARE_BANDS = 100 };

typedef struct {
    const RunContext *run;
    const Baselines *baselines;
    GPtrArray *results;
    Input *followed;
    _Atomic uint64_t bytes_read;
} ReadingPass;

/* A baseline's warnings are given once, when it is read. */
static void announce(const Plan *plan, InputResult *result, const Answer *answer)
{
    for (guint i = 0; i < answer->warnings->len; i++) {
        const Warning *warning = answer->warnings->pdata[i];
        if (g_str_equal(warning->file, answer->file) ||
            !g_ptr_array_find_with_equal_func(plan->baselines, warning->file, g_str_equal, NULL)) {
            messages_warn(result->messages,
                          g_str_equal(warning->file, answer->file) ? result_name(result)
                                                                   : warning->file,
                          warning);
        }
    }
    for (guint i = 0; i < answer->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(answer->verdicts, Verdict, i);
        g_autofree char *text = verdict_line(verdict);
        if (verdict->outcome != OUTCOME_PASSED || answer->origin.state != STATE_COMPLETE) {
            messages_add(result->messages,
                         verdict->outcome == OUTCOME_FAILED ? SEVERITY_GATE : SEVERITY_WARNING,
                         result_name(result), text);
        }
    }
}

static void write_numbers(const RunContext *run, InputResult *result, const GArray *charts,
                          const Target *target)
{
    const Plan *plan = run->plan;
    GString *out = g_string_new(NULL);
    for (guint i = 0; target->format->write_chart != NULL && i < charts->len; i++) {
        const Chart chart = g_array_index(charts, Chart, i);
        const char *name = chart.answer->name;
        if (target_gathers(plan, target) && plan->inputs->len > 1) {
            chart.answer->name =
                result->row->name; /* the runs of a suite often share their program */
        }
        target->format->write_chart(out, chart, plan->look.title);
        chart.answer->name = name;
        if (!target_gathers(plan, target)) {
            g_autofree char *path = names_for_output(plan, target, result->base,
                                                     plan->all_kinds ? chart.kind->name : NULL);
            write_output(run, path, out, target->format->binary, result->messages);
            g_string_free(out, TRUE);
            out = g_string_new(NULL);
        }
    }
    g_ptr_array_add(result->sections, g_string_free(out, FALSE));
}

static void use_charts(const ReadingPass *pass, InputResult *result, const GArray *charts)
{
    const Plan *plan = pass->run->plan;
    for (guint i = 0; i < charts->len; i++) {
        announce(plan, result, g_array_index(charts, Chart, i).answer);
        if (plan_wants_pictures(plan) || plan->colours_file != NULL) {
            const Drawing drawing =
                drawing_of(g_array_index(charts, Chart, i), &plan->look, result->baseline.sketch);
            g_array_append_val(result->drawings, drawing);
        }
    }
    if (plan->query.table) {
        result->report = charts_report(&g_array_index(charts, Chart, 0), charts->len);
    }
    for (guint i = 0; i < plan->targets->len; i++) {
        write_numbers(pass->run, result, charts, plan_target(plan, i));
    }
}

/* A panel must also have the bands that only the other panels would show. */
static void widen_drawing(const Plan *plan, InputResult *result, Input *input)
{
    Query query = plan->query;
    Look look = plan->look;
    query.max_bands = query.max_bands > 0 ? query.max_bands + GRID_SPARE_BANDS : 0;
    query.trace_percent = 0;
    look.bands_chosen = true;
    Drawing *drawing = result_drawing(result, 0);
    g_autoptr(Answer) answer = input_answer(input, drawing->kind, &query, NULL);
    if (answer != NULL) {
        figure_free(drawing->figure);
        sketch_free(drawing->sketch);
        drawing->sketch =
            chart_sketch_at((Chart){drawing->kind, answer}, &look, (size_t)(look.width / 2));
        drawing->figure = figure_new(drawing->sketch, NULL);
    }
}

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
    g_autoptr(GArray) charts = input != NULL ? answer_question(&question, &error) : NULL;
    if (error == NULL && charts != NULL) {
        use_charts(pass, result, charts);
        if (plan_explores(plan)) {
            explore_input(&question, g_array_index(charts, Chart, 0));
        }
        if (plan->grid && input->profile != NULL && result->drawings->len > 0 &&
            query.sort == SORT_DEFAULT && input->profile->origin.breakdown != BREAKDOWN_ERA) {
            widen_drawing(plan, result, input);
        }
    } else if (error != NULL) {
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

void write_gathered_sections(const RunContext *run, const GPtrArray *results, GPtrArray *messages)
{
    for (guint index = 0; index < run->plan->targets->len; index++) {
        const Target *target = plan_target(run->plan, index);
        g_autoptr(GString) all = g_string_new(NULL);
        for (guint i = 0; i < results->len; i++) {
            const GPtrArray *sections = ((const InputResult *)results->pdata[i])->sections;
            text_join(all, "\n", index < sections->len ? sections->pdata[index] : NULL);
        }
        if (all->len > 0) {
            write_output(run, target->path, all, target->format->binary, messages);
        }
    }
}
