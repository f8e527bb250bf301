/* One finding from several logs of one program. It has no picture of its own: each step of its
 * argument is the heap chart of one log. */
#include "analysis/diagnosis/explanation.h"
#include "analysis/gates/outcome.h"
#include "analysis/words/findings.h"
#include "kinds/tables.h"
#include "profile/rts.h"

enum { WEIGHED_BANDS = 300 };

typedef struct {
    GPtrArray *logs; /* of Observation */
    Diagnosis diagnosis;
} Details;

static const Diagnosis *diagnosis_in(const Answer *answer)
{
    return &((const Details *)answer->details)->diagnosis;
}

static const GPtrArray *logs_in(const Answer *answer)
{
    return ((const Details *)answer->details)->logs;
}

/* The rule sees the bands as they were logged, whatever the user would have drawn. */
static Query query_for_weighing(Query query)
{
    query.grouping = GROUP_NONE;
    query.max_bands = WEIGHED_BANDS;
    query.trace_percent = 0;
    query.skip = 0;
    query.sort = SORT_DEFAULT;
    query.renames = query.hidden = query.isolated = NULL;
    query.table = false;
    return query;
}

static void *diagnosis_digest(Contents *contents, const Query *query, GError **error)
{
    const Profile *profile = contents->profile;
    if (profile == NULL) {
        error_set(error, ERROR_INPUT, "a diagnosis needs logs; give eventlogs or .hp files");
        return NULL;
    }
    const Query weighing = query_for_weighing(*query);
    g_autoptr(Answer) whole = kind_answer(DEFAULT_KIND, profile, contents->file, &weighing, error);
    if (whole == NULL) {
        return NULL;
    }
    const bool outside = whole->remarks[REMARK_OUTSIDE_HEAP].made;
    Query drawing = *query;
    drawing.table = false;
    if (query->grouping == GROUP_NONE && whole->origin.breakdown == BREAKDOWN_COST_CENTRE &&
        whole->origin.format == FORMAT_EVENTLOG) {
        drawing.grouping = GROUP_OWN; /* as the evidence charges it */
    }
    drawing.overlay[GAUGE_RESIDENT] |= outside;
    drawing.overlay[GAUGE_HEAP] |= (outside || whole->remarks[REMARK_HEAP_SIZE_GROWS].made) &&
                                   profile->gauges[GAUGE_HEAP].count > 0;
    Answer *chart = kind_answer(DEFAULT_KIND, profile, contents->file, &drawing, error);
    return chart != NULL
               ? observation_new(whole, chart, query->own, (double)profile->end / NANOS_PER_SECOND)
               : NULL;
}

static void free_details(void *details)
{
    g_ptr_array_unref(((Details *)details)->logs);
    g_free(details);
}

static void gather_warnings(Answer *answer, const GPtrArray *logs)
{
    for (guint i = 0; i < logs->len; i++) {
        const Answer *chart = ((const Observation *)logs->pdata[i])->chart;
        warnings_copy(answer->warnings, chart->warnings, NULL);
        if (chart->origin.program != NULL && answer->origin.program != NULL &&
            !g_str_equal(chart->origin.program, answer->origin.program)) {
            answer_warn(answer, WARNING_OTHER_PROGRAM,
                        DETAILS(chart->origin.program, answer->origin.program));
        }
    }
}

static bool diagnosis_join(GPtrArray *digests, const Query *query, Answer *answer, GError **error)
{
    (void)error;
    Details *details = g_new(Details, 1);
    *details = (Details){g_ptr_array_ref(digests), diagnose(digests, query->failure)};
    answer->details = details;
    answer->free_details = free_details;
    answer->subject = "diagnosis";
    answer->headline = text_take(answer->text, explain_verdict(&details->diagnosis));
    if (digests->len > 0) {
        const Answer *first = ((const Observation *)digests->pdata[0])->chart;
        answer_set_origin(answer, first->origin, first->clock);
        answer->origin.command = text_take(answer->text, rts_program_call(first->origin.command));
        answer->origin.whole_command =
            text_take(answer->text, rts_program_call(first->origin.whole_command));
        answer->notation.decimal = query->decimal;
    }
    gather_warnings(answer, digests);
    return true;
}

/* A diagnosis also looks for growth outside the heap, so it needs what both gates need. */
static const char *gap_in(const Answer *answer, const Gates *gates)
{
    const Diagnosis *diagnosis = diagnosis_in(answer);
    if (diagnosis->judged == NULL || diagnosis->failure != NULL) {
        return text_take(answer->text, explain_doubt(diagnosis));
    }
    Answer *chart = diagnosis->judged->chart;
    return chart->coverage.resident_cut ? gate_gap(gates, GATE_MAX_RESIDENT, chart)
                                        : gate_gap(gates, GATE_LEAK, chart);
}

static Verdict diagnosis_judge_leaks(const Answer *answer, const Gates *gates)
{
    static const Outcome OUTCOMES[] = {[DIAGNOSED_NONE] = OUTCOME_PASSED,
                                       [DIAGNOSED_UNDECIDED] = OUTCOME_UNDECIDED,
                                       [DIAGNOSED_LEAK] = OUTCOME_FAILED};
    const Diagnosis *diagnosis = diagnosis_in(answer);
    const Finding *first = &diagnosis->findings[0];
    Verdict verdict = {
        GATE_LEAK,        OUTCOMES[diagnosis->verdict], 0, (double)diagnosis->finding_count,
        answer->headline, .message = answer->headline};
    if (diagnosis->finding_count > 0) {
        verdict.message = verdict.brief = text_take(answer->text, explain_finding(first));
    }
    if (first->made_by.ground != GROUND_NONE) {
        verdict.guilty = binding_as_band(answer->text, &first->made_by.binding);
    }
    return verdict_settle(verdict, gap_in(answer, gates), answer->text);
}

static void add_step(GArray *steps, const Observation *log, const char *text)
{
    const ArgumentStep step = {chart_unjudged(DEFAULT_KIND, log->chart),
                               view_facts(log->view)->question, text_keep(log->chart->text, text)};
    g_array_append_val(steps, step);
}

static GArray *diagnosis_steps(const Answer *answer)
{
    const Diagnosis *diagnosis = diagnosis_in(answer);
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(ArgumentStep));
    for (size_t i = 0; i < diagnosis->finding_count; i++) {
        g_autoptr(GArray) list = explain_evidence(&diagnosis->findings[i]);
        for (guint at = 0; at < list->len; at++) {
            add_step(steps, g_array_index(list, Evidence, at).seen,
                     g_array_index(list, Evidence, at).text);
        }
    }
    if (steps->len == 0 && logs_in(answer)->len > 0) {
        const Observation *log =
            diagnosis->judged != NULL ? diagnosis->judged : logs_in(answer)->pdata[0];
        add_step(steps, log, log->chart->headline);
    }
    return steps;
}

static void tell_finding(const Finding *finding, bool first, Paragraphs *out)
{
    g_autoptr(GArray) evidence = explain_evidence(finding);
    paragraphs_add(out, "Also", first ? NULL : explain_finding(finding), true);
    paragraphs_add(out, "Made by", explain_culprit(&finding->made_by), true);
    paragraphs_add(out, "Held by", explain_culprit(&finding->held_by), true);
    for (guint i = 0; i < evidence->len; i++) {
        paragraphs_add(out, EVIDENCE_LEAD, g_strdup(g_array_index(evidence, Evidence, i).text),
                       false);
    }
    paragraphs_add(out, "Remedy", g_strdup(explain_remedy(finding)), false);
}

static void diagnosis_find(const Answer *answer, const Judgement *judgement, Paragraphs *findings)
{
    (void)judgement;
    const Diagnosis *diagnosis = diagnosis_in(answer);
    for (size_t i = 0; i < diagnosis->finding_count; i++) {
        tell_finding(&diagnosis->findings[i], i == 0, findings);
    }
    if (diagnosis->verdict == DIAGNOSED_NONE) {
        paragraphs_add(findings, "Looked at", findings_scope(diagnosis->judged->chart), false);
        paragraphs_add(findings, "Note", findings_remark(diagnosis->judged->chart), false);
    }
    g_autoptr(GPtrArray) open = explain_not_measured(diagnosis);
    for (guint i = 0; i < open->len; i++) {
        paragraphs_add(findings, "Unknown", g_strdup(open->pdata[i]), false);
    }
}

static void diagnosis_report(const Answer *answer, const Judgement *judgement, Report *report)
{
    report->verdict = text_keep(report->text, answer->headline);
    report->alarming = diagnosis_in(answer)->verdict == DIAGNOSED_LEAK;
    diagnosis_find(answer, judgement, report->findings);
}

static void diagnosis_tabulate(const Answer *answer, const BandColumns *columns, GPtrArray *tables)
{
    (void)columns;
    const GPtrArray *logs = logs_in(answer);
    if (logs->len == 0) {
        return;
    }
    Table *table = tables_add(tables);
    table_columns(table, "llrr", (const char *const[]){"log", "shows", "censuses", "peak"});
    for (guint i = 0; i < logs->len; i++) {
        const Observation *log = logs->pdata[i];
        table_cell(table, log->chart->file);
        table_cell(table, view_facts(log->view)->question);
        table_cell(table, show_count(log->chart->count).text);
        table_cell(table, show_value(&log->chart->notation, (double)log->chart->peak).text);
    }
}

static void put_culprit(JsonWriter *json, const char *name, const Culprit *culprit)
{
    if (culprit->ground == GROUND_NONE) {
        put_string(json, name, NULL);
        return;
    }
    put_open(json, name, '{');
    put_string(json, "name", culprit->binding.name);
    put_string(json, "module", culprit->binding.module);
    put_string(json, "location", culprit->binding.location);
    put_close(json, '}');
}

static void put_finding(JsonWriter *json, const Finding *finding)
{
    g_autoptr(GArray) evidence = explain_evidence(finding);
    put_open(json, NULL, '{');
    put_string(json, "kind", leak_kind_name(finding->kind));
    put_count(json, "bytes", finding->bytes);
    put_culprit(json, "made_by", &finding->made_by);
    put_culprit(json, "held_by", &finding->held_by);
    put_open(json, "evidence", '[');
    for (guint i = 0; i < evidence->len; i++) {
        put_string(json, NULL, g_array_index(evidence, Evidence, i).text);
    }
    put_close(json, ']');
    put_string(json, "remedy", explain_remedy(finding));
    put_close(json, '}');
}

static void diagnosis_fields(const Answer *answer, JsonWriter *json)
{
    const Diagnosis *diagnosis = diagnosis_in(answer);
    put_string(json, "verdict", diagnosed_name(diagnosis->verdict));
    put_string(json, "summary", answer->headline);
    put_open(json, "findings", '[');
    for (size_t i = 0; i < diagnosis->finding_count; i++) {
        put_finding(json, &diagnosis->findings[i]);
    }
    put_close(json, ']');
    put_open(json, "runs", '[');
    for (guint i = 0; i < logs_in(answer)->len; i++) {
        const Observation *log = logs_in(answer)->pdata[i];
        put_open(json, NULL, '{');
        put_string(json, "log", log->chart->file);
        g_autoptr(GPtrArray) options = rts_options(log->chart->origin.command);
        put_strings(json, "rts", options);
        put_number(json, "seconds", log->seconds, 3);
        put_close(json, '}');
    }
    put_close(json, ']');
    g_autoptr(GPtrArray) not_measured = explain_not_measured(diagnosis);
    put_strings(json, "not_measured", not_measured);
}

static void diagnosis_rows(const Answer *answer, CsvWriter *csv)
{
    static const char *const HEADINGS[] = {"verdict", "kind",    "bytes",  "made_by",
                                           "made_at", "held_by", "held_at"};
    const Diagnosis *diagnosis = diagnosis_in(answer);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++) {
        csv_text(csv, HEADINGS[i]);
    }
    csv_end_row(csv);
    for (size_t i = 0; i < MAX(diagnosis->finding_count, 1U); i++) {
        const Finding *finding = &diagnosis->findings[i];
        csv_text(csv, diagnosed_name(diagnosis->verdict));
        csv_text(csv, leak_kind_name(finding->kind));
        csv_count(csv, finding->bytes);
        csv_text(csv, finding->made_by.binding.name);
        csv_text(csv, finding->made_by.binding.location);
        csv_text(csv, finding->held_by.binding.name);
        csv_text(csv, finding->held_by.binding.location);
        csv_end_row(csv);
    }
}

static const Joining JOINING = {.across_inputs = true,
                                .digest = diagnosis_digest,
                                .free_digest = (GDestroyNotify)observation_free,
                                .join = diagnosis_join,
                                .judge_leaks = diagnosis_judge_leaks};

const ChartKind DIAGNOSIS_CHART = {
    .name = "diagnosis",
    .accepts = SCOPE_TIME | SCOPE_FILTER | SCOPE_RANKING | SCOPE_AXES | SCOPE_STYLE |
               SCOPE_COLOURS | SCOPE_OVERLAY,
    .columns = &SIZE_COLUMNS,
    .joining = &JOINING,
    .steps = diagnosis_steps,
    .find = diagnosis_find,
    .tabulate = diagnosis_tabulate,
    .put_fields = diagnosis_fields,
    .put_rows = diagnosis_rows,
    .report = diagnosis_report,
};
