#include "kinds/diagnosis/diagnosis.h"

#include "analysis/diagnosis/explanation.h"
#include "analysis/gates/outcome.h"
#include "kinds/diagnosis/numbers.h"
#include "kinds/diagnosis/telling.h"
#include "kinds/tables.h"
#include "profile/rts.h"

typedef struct {
    const Inquiry *inquiry;
    Diagnosis diagnosis;
} Details;

static const Diagnosis *diagnosis_in(const Answer *answer)
{
    return &((const Details *)answer->details)->diagnosis;
}

static const Inquiry *inquiry_in(const Answer *answer)
{
    return ((const Details *)answer->details)->inquiry;
}

static void free_details(void *details)
{
    diagnosis_clear(&((Details *)details)->diagnosis);
    g_free(details);
}

static void gather_warnings(Answer *answer, const Inquiry *inquiry)
{
    for (guint i = 0; i < inquiry->exhibits->len; i++) {
        const Answer *chart = exhibit_at(inquiry, i)->chart;
        warnings_copy(answer->warnings, chart->warnings, NULL);
        if (chart->origin.program != NULL && answer->origin.program != NULL &&
            !g_str_equal(chart->origin.program, answer->origin.program)) {
            answer_warn(answer, WARNING_OTHER_PROGRAM,
                        DETAILS(chart->origin.program, answer->origin.program));
        }
    }
}

static const char *without_flags(GStringChunk *pool, const char *program, const char *command)
{
    g_autofree char *arguments = rts_program_arguments(command);
    g_autoptr(GString) call = g_string_new(program);
    text_join(call, " ", arguments);
    return text_keep(pool, call->str);
}

Answer *diagnosis_answer(const Inquiry *inquiry, const char *file, const Query *query)
{
    Answer *answer = answer_new(file);
    Details *details = g_new(Details, 1);
    *details = (Details){inquiry, diagnose(&inquiry->evidence)};
    answer->details = details;
    answer->free_details = free_details;
    answer->subject = "diagnosis";
    answer->headline = text_take(answer->text, explain_verdict(&details->diagnosis));
    if (inquiry->exhibits->len > 0) {
        const Answer *first = exhibit_at(inquiry, 0)->chart;
        answer_set_origin(answer, first->origin, first->clock);
        answer->origin.command =
            without_flags(answer->text, first->origin.program, first->origin.command);
        answer->origin.whole_command =
            without_flags(answer->text, first->origin.program, first->origin.whole_command);
    }
    answer->notation.decimal = query->decimal;
    gather_warnings(answer, inquiry);
    return answer;
}

/* Returns why the leak gate could not be measured, or NULL. A diagnosis also looks for growth
 * outside the heap, so it needs what the gate on resident size needs as well. */
static const char *gap_in(const Answer *answer, const Gates *gates)
{
    const Diagnosis *diagnosis = diagnosis_in(answer);
    if (diagnosis->judged == NULL || diagnosis->failure != NULL) {
        return text_take(answer->text, explain_doubt(diagnosis));
    }
    Answer *chart = inquiry_chart_of(inquiry_in(answer), diagnosis->judged);
    return gate_gap(gates, chart->coverage.resident_cut ? GATE_MAX_RESIDENT : GATE_LEAK, chart);
}

Verdict diagnosis_judge(const Answer *answer, const Gates *gates)
{
    static const Outcome OUTCOMES[] = {[DIAGNOSED_NONE] = OUTCOME_PASSED,
                                       [DIAGNOSED_UNDECIDED] = OUTCOME_UNDECIDED,
                                       [DIAGNOSED_LEAK] = OUTCOME_FAILED};
    const Diagnosis *diagnosis = diagnosis_in(answer);
    Verdict verdict = {GATE_LEAK,        OUTCOMES[diagnosis->verdict], 0, diagnosis->findings->len,
                       answer->headline, .message = answer->headline};
    if (diagnosis->findings->len > 0) {
        const Finding *first = finding_at(diagnosis, 0);
        verdict.message = verdict.brief = text_take(answer->text, explain_finding(first));
        if (first->made_by.ground != GROUND_NONE) {
            verdict.guilty = binding_as_band(answer->text, &first->made_by.binding);
        }
    }
    return verdict_settle(verdict, gap_in(answer, gates), answer->text);
}

/* If `reason` is NULL, the step uses the chart's own headline. */
static void add_step(GArray *steps, const Answer *answer, const Observation *log,
                     const char *reason)
{
    Answer *chart = inquiry_chart_of(inquiry_in(answer), log);
    const Step step = {chart_unjudged(DEFAULT_KIND, chart), view_facts(log->view)->question,
                       reason != NULL ? text_keep(answer->text, reason) : chart->headline};
    g_array_append_val(steps, step);
}

GArray *diagnosis_steps(const Answer *answer)
{
    const Diagnosis *diagnosis = diagnosis_in(answer);
    const GPtrArray *logs = inquiry_in(answer)->evidence.logs;
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (guint i = 0; diagnosis->sightings == NULL && i < diagnosis->findings->len; i++) {
        g_autoptr(GArray) reasons = explain_reasons(diagnosis, finding_at(diagnosis, i));
        for (guint at = 0; at < reasons->len; at++) {
            const Reason *reason = &g_array_index(reasons, Reason, at);
            add_step(steps, answer, reason->seen, reason->text);
        }
    }
    if (steps->len == 0 && logs->len > 0) {
        add_step(steps, answer, diagnosis->judged != NULL ? diagnosis->judged : logs->pdata[0],
                 NULL);
    }
    return steps;
}

static void diagnosis_find(const Answer *answer, const Judgement *judgement G_GNUC_UNUSED,
                           Paragraphs *findings)
{
    tell_diagnosis(diagnosis_in(answer), inquiry_in(answer), findings);
}

static void diagnosis_report(const Answer *answer, const Judgement *judgement, Report *report)
{
    report->verdict = text_keep(report->text, answer->headline);
    report->alarming = diagnosis_in(answer)->verdict == DIAGNOSED_LEAK;
    diagnosis_find(answer, judgement, report->findings);
}

static void diagnosis_tabulate(const Answer *answer, const BandColumns *columns G_GNUC_UNUSED,
                               GPtrArray *tables)
{
    const GPtrArray *logs = inquiry_in(answer)->evidence.logs;
    if (logs->len == 0 || diagnosis_in(answer)->sightings != NULL) {
        return;
    }
    Table *table = tables_add(tables);
    table_columns(table, "llrr", (const char *const[]){"log", "shows", "censuses", "peak"});
    for (guint i = 0; i < logs->len; i++) {
        const Observation *log = logs->pdata[i];
        const Answer *chart = exhibit_at(inquiry_in(answer), i)->chart;
        table_cell(table, chart->file);
        table_cell(table, view_facts(log->view)->question);
        table_cell(table, show_count(chart->count).text);
        table_cell(table, show_value(&chart->notation, (double)chart->peak).text);
    }
}

static void diagnosis_fields(const Answer *answer, JsonWriter *json)
{
    diagnosis_put_fields(diagnosis_in(answer), inquiry_in(answer), answer->headline, json);
}

static void diagnosis_rows(const Answer *answer, CsvWriter *csv)
{
    diagnosis_put_rows(diagnosis_in(answer), csv);
}

const ChartKind DIAGNOSIS_CHART = {
    .name = "diagnosis",
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_RANKING | SCOPE_AXES | SCOPE_STYLE |
               SCOPE_COLOURS | SCOPE_OVERLAY,
    .columns = &SIZE_COLUMNS,
    .basis = BASIS_EVIDENCE,
    .words_first = true,
    .find = diagnosis_find,
    .tabulate = diagnosis_tabulate,
    .put_fields = diagnosis_fields,
    .put_rows = diagnosis_rows,
    .report = diagnosis_report,
};
