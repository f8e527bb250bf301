#include "run/passes/drawings.h"

#include "chart/model/shared_bands.h"

/* As shares of the mean: a remainder over VAST_REMAINDER hides the heap, and another grouping is
 * used only if it brings the remainder under FAIR_REMAINDER. */
static const double VAST_REMAINDER = 0.5;
static const double FAIR_REMAINDER = 0.3;

static Drawing drawing_from(const ChartKind *kind, Sketch *sketch, const Sketch *before)
{
    return (Drawing){kind, sketch, figure_new(sketch, before)};
}

/* The baseline's sketch serves other inputs too, so the figure gets a copy. */
static Drawing draw_beside_baseline(const Question *question, Chart chart)
{
    const Plan *plan = question->run->plan;
    const Sketch *before = question->result->baseline.sketch;
    const bool shares = before != NULL && plan_shares_bands(plan, chart.kind, chart.answer);
    Sketch *sketch =
        shares ? input_wide_sketch(question->input, question->query, &plan->pictures.look, chart)
               : chart_sketch(chart, &plan->pictures.look, before != NULL ? 2 : 1);
    Drawing drawing = drawing_from(chart.kind, sketch, shares ? sketch_copy(before) : before);
    if (shares) {
        before = drawing.figure->own_sketch = drawing.figure->sketches->pdata[1];
        sketches_share_bands(drawing.figure->sketches, plan_band_room(plan),
                             plan->charts.query.trace_percent / 100);
    }
    if (!chart.judgement.comparison->of_runtime) {
        sketch_keep_changes(sketch, chart.judgement.comparison, before);
    }
    return drawing;
}

static double remainder_share(const Answer *answer)
{
    const Series *last = series_at(answer->bands, answer->bands->len - 1);
    return band_is_remainder(&last->name) && answer->mean > 0 ? last->mean / answer->mean : 0;
}

/* True if the chart may be regrouped to shrink a vast remainder. Only the paper and slide presets
 * are, as they show few bands; and not if the user's options name bands, as the names would
 * change. */
static bool may_regroup(const Question *question, Chart chart)
{
    const Plan *plan = question->run->plan;
    const Query *query = question->query;
    return plan->pictures.look.plain && chart.kind->is_gated && question->input->profile != NULL &&
           query->grouping == GROUP_NONE && query->renames == NULL && query->hidden == NULL &&
           query->isolated == NULL && query->skip == 0 && plan->pictures.colour_rules == NULL &&
           remainder_share(chart.answer) > VAST_REMAINDER;
}

/* Returns the answer grouped by module or package, or NULL unless that shows much more heap. */
static Answer *answer_regrouped(const Question *question, Chart chart)
{
    static const Grouping COARSER[] = {GROUP_MODULE, GROUP_PACKAGE};
    if (!may_regroup(question, chart)) {
        return NULL;
    }
    Query query = *question->query;
    for (size_t i = 0; i < G_N_ELEMENTS(COARSER); i++) {
        query.grouping = COARSER[i];
        g_autoptr(Answer) answer = input_answer(question->input, chart.kind, &query, NULL);
        if (answer != NULL && answer->bands->len > 2 && remainder_share(answer) < FAIR_REMAINDER) {
            const char *name = GROUPING_NAMES[query.grouping];
            answer->name = chart.answer->name;
            answer_note(answer, NOTE_REGROUPED, name);
            messages_warn(question->result->messages, question->result->message_name,
                          &(Warning){WARNING_REGROUPED, .details = (char **)DETAILS(name)});
            return g_steal_pointer(&answer);
        }
    }
    return NULL;
}

Drawing draw_chart(const Question *question, Chart chart)
{
    const Plan *plan = question->run->plan;
    if (plan->pictures.grid && !plan->pictures.totals &&
        plan_shares_bands(plan, chart.kind, chart.answer)) {
        return drawing_from(chart.kind,
                            input_wide_sketch(question->input, question->query,
                                              &plan->pictures.look,
                                              chart_unjudged(chart.kind, chart.answer)),
                            NULL);
    }
    if (chart.judgement.comparison != NULL && !plan->pictures.grid) {
        return draw_beside_baseline(question, chart);
    }
    g_autoptr(Answer) regrouped = plan->pictures.grid ? NULL : answer_regrouped(question, chart);
    if (regrouped != NULL) {
        chart.answer = regrouped;
    }
    return drawing_from(chart.kind, chart_sketch(chart, &plan->pictures.look, 1), NULL);
}
